"""From Java sources to classes, and from classes to Android's dex."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from zipfile import ZipFile

from tools.android.maven import fetch
from tools.android.programs import LIBRARY, MIN_SDK, QUICK_JVM, BuildError, emptied, joined, locate, run

LITERT_LIBRARY = "libtensorflowlite_jni.so"


def sources_in(*folders: Path) -> list[Path]:
    return sorted(source for folder in folders for source in folder.rglob("*.java"))


def compile_classes(sources: Sequence[Path], class_path: Iterable[Path], folder: Path, release: int = 8) -> Path:
    # Android's jar refers to annotations that it lacks, hence -classfile.
    checks = ["-Xlint:all,-classfile,-options,-path", "-proc:none"]
    settings = [*(f"-J{option}" for option in QUICK_JVM), "--release", release, "-encoding", "UTF-8", "-parameters"]
    log = emptied(folder).with_suffix(".log")
    try:
        run("javac", *settings, *checks, "-Xstdout", log, "-cp", joined(class_path), "-d", folder, *sources)
    finally:
        # -Werror would also stop at a warning about JSpecify's annotations under Java 8, which cannot be turned off.
        said = log.read_text(encoding="utf-8") if log.exists() else ""
        if re.search(r"(error|warning): (?!unknown enum constant ElementType\.MODULE)", said):
            raise BuildError(f"javac says:\n{said}")
    return folder


def unpack_litert(folder: Path) -> list[Path]:
    """Gives its jars. Its libraries are in `folder`/jni, and its rules for shrinkers in proguard.txt."""
    emptied(folder)
    jars = []
    for aar in fetch("litert"):
        with ZipFile(aar) as archive:
            archive.extractall(folder)
        jars.append((folder / "classes.jar").rename(folder / f"{aar.stem}.jar"))
    return jars


def compile_library(litert: Sequence[Path], folder: Path) -> Path:
    return compile_classes(sources_in(LIBRARY / "src" / "main"), [*fetch("android", "annotations"), *litert], folder)


def proguard(
    inputs: Iterable[Path], output: Path, rules: Iterable[str], libraries: Iterable[Path] = (), optimize: bool = False
) -> Path:
    """Unless it optimizes, it turns lambdas into classes, which dx cannot do and Android 7 needs."""
    (android,), jdk = fetch("android"), locate("javac").resolve().parent.parent
    used = ",".join(f"android/{name}/**" for name in ("app", "content", "graphics", "text", "view", "widget"))
    lines = [
        *(f"-injars '{each}'(!META-INF/**,**.class)" for each in inputs),
        f"-outjars '{output}'",
        f"-libraryjars '{android}'(android/*.class,android/*/*.class,{used},org/json/**)",
        *(f"-libraryjars '{jdk / 'jmods' / name}'(java/**)" for name in ("java.base.jmod", "java.logging.jmod")),
        *(f"-libraryjars '{each}'" for each in [*libraries, *fetch("annotations")]),
        *([] if optimize else ["-target 7", "-dontoptimize"]),
        "-dontnote",
        *rules,
    ]
    output.unlink(missing_ok=True)
    configuration = output.with_suffix(".pro")
    configuration.write_text("\n".join(lines) + "\n", encoding="utf-8")
    run("java", *QUICK_JVM, "-cp", joined(fetch("proguard", "gson")), "proguard.ProGuard", f"@{configuration}")
    return output


def dex(jar: Path) -> Path:
    output = jar.with_suffix(".dex")
    dx = ["-cp", joined(fetch("dx")), "com.android.dx.command.Main", "--dex"]
    run("java", *QUICK_JVM, *dx, f"--min-sdk-version={MIN_SDK}", f"--output={output}", jar)
    return output
