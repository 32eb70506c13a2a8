"""The APK and the AAR, as Android's tools read them."""

import os
import re
from zipfile import ZipFile

import pytest
from click import ClickException

from tools import vectors
from tools.android import java, maven, native, packages
from tools.android.alignment import segment_alignment, stored_offsets
from tools.android.build import checked_models
from tools.android.programs import APP, LIBRARY, MIN_SDK, TARGET_SDK, run
from tools.android.size import gained_bytes

ABIS = ["arm64-v8a", "armeabi-v7a", "x86_64"]


def symbols(library, which):
    listed = run("llvm-nm-19", "--dynamic", which, "--format=just-symbols", library)
    return {name.partition("@")[0] for name in listed.split()}


def test_the_apk_is_signed_for_android_7_and_later(app):
    said = run("apksigner", "verify", "--verbose", "--print-certs", app.apk)
    assert "(APK Signature Scheme v2): true" in said
    assert "CN=Android Debug" in said


def test_the_manifest_asks_for_no_permission(app):
    said = run("aapt2", "dump", "badging", app.apk)
    assert "permission" not in said
    for line in ("sdkVersion:'24'", "targetSdkVersion:'36'", "launchable-activity: name='soda.nlu.demo.ParseActivity'"):
        assert line in said
    assert f"native-code: {' '.join(map(repr, ABIS))}" in said


def test_android_16_has_no_cause_to_warn_of_tensorflow_lites_4_kb_pages(app):
    manifest = run("aapt2", "dump", "xmltree", "--file", "AndroidManifest.xml", app.apk)
    assert "debuggable" not in manifest
    assert "pageSizeCompat(0x010106ab)=32" in manifest


def test_models_and_libraries_can_be_mapped_from_the_apk(app):
    mapped = [name for name in ZipFile(app.apk).namelist() if name.endswith((".so", ".soda", ".tflite", ".arsc"))]
    offsets = stored_offsets(app.apk)
    assert [offsets[name] % 16384 for name in mapped] == [0] * (2 * len(ABIS) + 3)


@pytest.mark.parametrize("abi", ABIS)
def test_our_library_has_16_kb_pages_and_every_symbol_resolves(app, library, abi, tmp_path):
    ours, litert = (
        ZipFile(app.apk).extract(f"lib/{abi}/{name}", tmp_path) for name in ("libsoda_jni.so", java.LITERT_LIBRARY)
    )
    assert segment_alignment(ours) == 16384
    headers = run("llvm-readelf-19", "--dynamic", ours)
    assert re.findall(r"NEEDED.*\[(.*)\]", headers) == ["libc.so"]
    assert "TEXTREL" not in headers
    # TensorFlow Lite was linked by the NDK for Android 5, so what it imports is there. So are these two, since 4.3.
    assert symbols(ours, "--undefined-only") <= symbols(litert, "--undefined-only") | {"getauxval", "raise"}
    declared = re.findall(r"native \S+ (\w+)\(", run("javap", "-p", "-cp", library.classes, "soda.nlu.Core"))
    assert len(declared) > 5
    assert symbols(ours, "--defined-only") == {f"Java_soda_nlu_Core_{name}" for name in declared}


def test_the_dex_is_sound_and_needs_nothing_past_android_7(app, jvm, tmp_path):
    dump = run("dexdump", "-d", "-f", app.apk)
    assert "DEX version '037'" in dump
    assert "Lsoda/nlu/demo/ParseActivity;" in dump
    assert "invoke-custom" not in dump
    assert jvm.run("ApiLevel", *maven.fetch("api-24"), app.code) == ""

    newer = tmp_path / "Newer.java"
    newer.write_text("class Newer extends android.app.Activity { { setShowWhenLocked(true); } }", encoding="utf-8")
    classes = java.compile_classes([newer], maven.fetch("android"), tmp_path / "classes")
    assert "setShowWhenLocked" in jvm.run("ApiLevel", *maven.fetch("api-24"), classes)


def test_the_aar_has_no_litert_and_adds_at_most_180_kb(library, tmp_path):
    names = ZipFile(library.aar).namelist()
    assert [name for name in names if name.endswith(".so")] == [f"jni/{abi}/libsoda_jni.so" for abi in ABIS]
    assert {"AndroidManifest.xml", "classes.jar", "proguard.txt", "R.txt"} <= set(names)
    assert max(gained_bytes(library, tmp_path).values()) <= 180_000


def test_gradle_and_cmake_have_the_settings_of_this_build():
    for module, package in ((LIBRARY, packages.LIBRARY_PACKAGE), (APP, packages.APP_PACKAGE)):
        script = (module / "build.gradle.kts").read_text(encoding="utf-8")
        for setting in (f'namespace = "{package}"', f"minSdk = {MIN_SDK}", f"compileSdk = {TARGET_SDK}", *ABIS):
            assert setting in script
    compiling = native.OPTIMIZATION, native.COMPACTION, *native.ABI_COMPACTION.values()
    on_one_line = " ".join((native.BINDING / "CMakeLists.txt").read_text(encoding="utf-8").split())
    for flags in (*map(" ".join, compiling), native.LINKING, native.ARM64_LINKING, native.ARM_PACKING):
        assert flags in on_one_line


def test_the_gradle_wrapper_is_whole_and_the_litert_that_an_error_names_is_gradles():
    wrapper = APP.parent / "gradle" / "wrapper"
    assert os.access(APP.parent / "gradlew", os.X_OK)
    assert "org/gradle/wrapper/GradleWrapperMain.class" in ZipFile(wrapper / "gradle-wrapper.jar").namelist()
    files = [APP / "build.gradle.kts", LIBRARY / "build.gradle.kts", *LIBRARY.glob("src/**/nlu/Model.java")]
    versions = [re.findall(r"litert:litert:([\d.]+)", file.read_text(encoding="utf-8")) for file in files]
    assert versions == [versions[0]] * 3 != [[]] * 3


def test_a_download_with_another_checksum_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("SODA_MAVEN_REPOSITORY", str(tmp_path))
    jar = tmp_path / "org/jspecify/jspecify/1.0.1/jspecify-1.0.1.jar"
    jar.parent.mkdir(parents=True)
    jar.write_bytes(b"something else")
    with pytest.raises(ClickException, match="not the pinned"):
        maven.fetch("annotations")


def test_a_folder_without_both_exports_is_refused(tmp_path):
    (tmp_path / "model.soda").write_bytes((vectors.FOLDER / "model.soda").read_bytes())
    with pytest.raises(ClickException, match=r"(?s)model\.tflite.*soda export"):
        checked_models(tmp_path)
