"""Runs the APK's own x86_64 libraries, ours and LiteRT's, in a desktop JVM. This is for tests and benchmarks."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from tools.android import java, native
from tools.android.programs import emptied, joined, locate, run

_BIONIC = Path(__file__).with_name("bionic.c")


@dataclass(frozen=True)
class Desktop:
    classes: Path  # our library's
    litert: list[Path]  # its jars
    libraries: Path

    @classmethod
    def of(cls, classes: Path, litert: list[Path], library: Path, folder: Path) -> "Desktop":
        """`library` is libsoda_jni.so for x86_64."""
        shutil.copy(library, emptied(folder))
        runtime = Path(shutil.copy(litert[0].parent / "jni" / "x86_64" / java.LITERT_LIBRARY, folder))
        _build_bionic(runtime, folder)
        return cls(classes, litert, folder)

    def java(self, class_path: list[Path], *arguments: object) -> str:
        return run("java", "-cp", joined(class_path), *arguments, environment={"LD_LIBRARY_PATH": str(self.libraries)})


def _build_bionic(runtime: Path, folder: Path) -> None:
    imported = set(re.findall(r"(\w+)@LIBC", run("llvm-nm-19", "--dynamic", "--undefined-only", runtime)))
    written = set(re.findall(r"^EXPORT\((\w+)\)", _BIONIC.read_text(encoding="utf-8"), re.MULTILINE))
    forwarded = "".join(f"FORWARD({name})\n" for name in sorted(imported - written))
    (folder / "forwarded.h").write_text(forwarded, encoding="utf-8")
    (folder / "versions").write_text("LIBC {};\n", encoding="utf-8")
    flags = ["-shared", "-fPIC", "-O1", "-Wall", "-Werror", f"-I{folder}", f"--ld-path={locate('ld.lld-19')}"]
    run(native.CLANG, *flags, f"-Wl,--version-script={folder / 'versions'}", _BIONIC, "-o", folder / "libc.so")
    for name in ("libm.so", "libdl.so", "liblog.so"):
        (folder / name).symlink_to("libc.so")
