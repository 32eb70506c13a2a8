"""Puts the compiled parts together as the library's AAR and the demo's signed APK."""

import configparser
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from tools.android import java
from tools.android.maven import fetch
from tools.android.native import PAGE_SIZE
from tools.android.programs import APP, LIBRARY, MIN_SDK, QUICK_JVM, ROOT, TARGET_SDK, emptied, run

LIBRARY_PACKAGE, APP_PACKAGE = "soda.nlu", "soda.nlu.demo"
FRAMEWORK = Path("/usr/share/android-framework-res/framework-res.apk")
_ANDROID = "http://schemas.android.com/apk/res/android"
# From android.R.attr and ApplicationInfo of API 36.
_NEWER_ATTRIBUTES = """<resources>
  <attr name="pageSizeCompat"><enum name="enabled" value="32"/></attr>
  <public type="attr" name="pageSizeCompat" id="0x010106ab"/>
</resources>"""
_PASSWORD = "android"  # of every debug key, by convention


def write_aar(classes: Path, libraries: Mapping[str, Path], output: Path) -> Path:
    """`libraries` has libsoda_jni.so for each ABI."""
    jar = output.with_suffix(".jar")
    with ZipFile(jar, "w") as archive:
        for path in sorted(classes.rglob("*.class")):
            _add(archive, path.relative_to(classes).as_posix(), path.read_bytes())
    with ZipFile(output, "w") as archive:
        _add(archive, "AndroidManifest.xml", _manifest(LIBRARY, LIBRARY_PACKAGE, {"minSdkVersion": MIN_SDK}))
        _add(archive, "classes.jar", jar.read_bytes())
        _add(archive, "proguard.txt", (LIBRARY / "consumer-rules.pro").read_bytes())
        _add(archive, "R.txt", b"")
        for name in ("LICENSE", "NOTICE"):
            _add(archive, name, (ROOT / name).read_bytes())
        for abi, library in libraries.items():
            _add(archive, f"jni/{abi}/{library.name}", library.read_bytes())
    return output


def link_resources(assets: Sequence[Path], folder: Path) -> Path:
    """Gives an APK without code. The merged manifest, the assets and R.java's `sources` are beside it."""
    manifest, compiled, apk = emptied(folder) / "AndroidManifest.xml", folder / "compiled.zip", folder / "resources.apk"
    manifest.write_bytes(_manifest(APP, APP_PACKAGE, {"minSdkVersion": MIN_SDK, "targetSdkVersion": TARGET_SDK}))
    for asset in assets:
        (folder / "assets").mkdir(exist_ok=True)
        shutil.copy(asset, folder / "assets")
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg", encoding="utf-8")
    run("aapt2", "compile", "--dir", APP / "src" / "main" / "res", "-o", compiled)
    frameworks = ["-I", FRAMEWORK, "-I", _link_newer_attributes(folder / "android-16")]
    inputs = [compiled, "--manifest", manifest, "-A", folder / "assets"]
    uncompressed = ["-0", ".soda", "-0", ".tflite"]
    version = ["--version-code", 2, "--version-name", setup["metadata"]["version"]]
    # Not debuggable: Android 16 warns of such an app if any of its libraries is aligned to 4 KB, as TensorFlow Lite is.
    run("aapt2", "link", *frameworks, *inputs, *uncompressed, *version, "--java", folder / "sources", "-o", apk)
    return apk


def _link_newer_attributes(folder: Path) -> Path:
    """A part of Android's own resources, with what the app uses and Debian's older copy of them lacks."""
    values = emptied(folder) / "res" / "values"
    values.mkdir(parents=True)
    (values / "attrs.xml").write_text(_NEWER_ATTRIBUTES, encoding="utf-8")
    (folder / "AndroidManifest.xml").write_text('<manifest package="android"/>', encoding="utf-8")
    run("aapt2", "compile", "--dir", values.parent, "-o", folder / "compiled.zip")
    run(
        "aapt2", "link", folder / "compiled.zip", "--manifest", folder / "AndroidManifest.xml", "-o", folder / "res.apk"
    )
    return folder / "res.apk"


def compile_app(resources: Path, library: Path, folder: Path) -> Path:
    sources = java.sources_in(APP / "src" / "main", resources.parent / "sources")
    return java.compile_classes(sources, [library, *fetch("android", "annotations")], folder)


def write_apk(resources: Path, dex: Path, libraries: Sequence[tuple[str, Path]], output: Path) -> Path:
    """`libraries` are pairs of an ABI and a file. They are stored, so that Android maps them where they lie."""
    unaligned = Path(shutil.copy(resources, resources.with_name("unaligned.apk")))
    with ZipFile(unaligned, "a") as archive:
        _add(archive, "classes.dex", dex.read_bytes())
        for abi, library in libraries:
            _add(archive, f"lib/{abi}/{library.name}", library.read_bytes(), ZIP_STORED)
    aligned = resources.with_name("aligned.apk")
    run("zipalign", "-f", PAGE_SIZE, unaligned, aligned)
    key = ["--ks", _debug_key(output.parent), "--ks-pass", f"pass:{_PASSWORD}"]
    # Android 7 and later read the second scheme, and signing without the first moves no file off its page.
    schemes = ["--v1-signing-enabled=false", "--v4-signing-enabled=false"]
    run("apksigner", "sign", *key, *schemes, "--out", output, aligned)
    return output


def _debug_key(folder: Path) -> Path:
    """Kept between builds, so that a new APK installs over the last."""
    keystore = folder / "debug.keystore"
    if not keystore.exists():
        store = ["-keystore", keystore, "-storepass", _PASSWORD, "-alias", "androiddebugkey"]
        key = ["-keyalg", "RSA", "-keysize", 2048, "-validity", 10_000, "-dname", "CN=Android Debug,O=Android,C=US"]
        run("keytool", *(f"-J{option}" for option in QUICK_JVM), "-genkeypair", *store, *key)
    return keystore


def _manifest(module: Path, package: str, levels: Mapping[str, int]) -> bytes:
    """A module's manifest, with what Gradle would merge into it."""
    ElementTree.register_namespace("android", _ANDROID)
    root = ElementTree.parse(module / "src" / "main" / "AndroidManifest.xml").getroot()
    root.set("package", package)
    root.insert(0, ElementTree.Element("uses-sdk", {f"{{{_ANDROID}}}{name}": str(n) for name, n in levels.items()}))
    for application in root.iter("application"):
        application.set(f"{{{_ANDROID}}}extractNativeLibs", "false")
        # A phone with 16 KB pages then loads TensorFlow Lite in its compatible mode, without a warning.
        application.set(f"{{{_ANDROID}}}pageSizeCompat", "enabled")
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True))


def _add(archive: ZipFile, name: str, content: bytes, compression: int = ZIP_DEFLATED) -> None:
    archive.writestr(ZipInfo(name), content, compression)  # with no date, so that builds repeat
