"""Runs the tests of tests/android/screens under Robolectric, on the APK's own classes, resources and libraries."""

from pathlib import Path

from tools.android import java
from tools.android.maven import fetch
from tools.android.packages import APP_PACKAGE
from tools.android.programs import QUICK_JVM

_LIFECYCLE, _INTENT = "androidx.test.runner.lifecycle", "androidx.test.runner.intent"
# Robolectric tells androidx.test, which only Google's repository has, of each event. No test here listens.
_LISTENERS = {
    "androidx.test.platform.app.InstrumentationRegistry": (
        "class {} {{ public static void registerInstance(android.app.Instrumentation i, android.os.Bundle b) {{}} }}"
    ),
    f"{_LIFECYCLE}.Stage": (
        "enum {} {{ PRE_ON_CREATE, CREATED, STARTED, RESUMED, PAUSED, STOPPED, RESTARTED, DESTROYED }}"
    ),
    f"{_LIFECYCLE}.ApplicationStage": "enum {} {{ PRE_ON_CREATE, CREATED }}",
    f"{_INTENT}.IntentStubberRegistry": "class {} {{ public static boolean isLoaded() {{ return false; }} }}",
}
for _monitor, _signal in {
    f"{_LIFECYCLE}.ActivityLifecycleMonitor": f"signalLifecycleChange({_LIFECYCLE}.Stage s, android.app.Activity a)",
    f"{_LIFECYCLE}.ApplicationLifecycleMonitor": (
        f"signalLifecycleChange(android.app.Application a, {_LIFECYCLE}.ApplicationStage s)"
    ),
    f"{_INTENT}.IntentMonitor": "signalIntent(android.content.Intent i)",
}.items():
    _LISTENERS |= {
        _monitor: "interface {} {{}}",
        f"{_monitor}Registry": "class {} {{ public static void registerInstance(" + _monitor + " m) {{}} }}",
        f"{_monitor.replace('.runner', '.internal.runner')}Impl": (
            "class {} implements " + _monitor + " {{ public void " + _signal + " {{}} }}"
        ),
    }


def _write_listeners(folder):
    folder.mkdir()
    for name, body in _LISTENERS.items():
        package, _, simple = name.rpartition(".")
        (folder / f"{simple}.java").write_text(f"package {package}; public {body.format(simple)}", encoding="utf-8")
    return folder


def run_screens(app, desktop, folder, **properties):
    """Gives JUnit's output."""
    jars = [app.code, *fetch("robolectric", "junit", "annotations", "android")]
    sources = java.sources_in(Path(__file__).with_name("screens"), _write_listeners(folder / "listeners"))
    classes = java.compile_classes(sources, jars, folder / "classes", 17)
    configuration = {
        "android_custom_package": APP_PACKAGE,
        "android_merged_manifest": app.resources.with_name("AndroidManifest.xml"),
        "android_resource_apk": app.apk,
    }
    (classes / "com/android/tools").mkdir(parents=True)
    lines = "".join(f"{name}={value}\n" for name, value in configuration.items())
    (classes / "com/android/tools/test_config.properties").write_text(lines, encoding="utf-8")
    (android,) = fetch("robolectric-android")
    properties |= {"robolectric.offline": "true", "robolectric.dependency.dir": android.parent}
    options = [*QUICK_JVM, "--add-opens=java.base/java.io=ALL-UNNAMED", f"-Djava.io.tmpdir={folder}"]
    options += [f"-D{name}={value}" for name, value in properties.items()]
    return desktop.java([classes, *jars], *options, "org.junit.runner.JUnitCore", f"{APP_PACKAGE}.ScreensTest")
