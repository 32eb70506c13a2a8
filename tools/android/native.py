"""Compiles libsoda_jni.so for Android with plain clang, which needs no NDK because the core needs no C library."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.android.programs import LIBRARY, MIN_SDK, ROOT, BuildError, emptied, locate, run

CLANG = "clang-19"
PAGE_SIZE = 16384
CORE, BINDING = ROOT / "soda" / "core", LIBRARY / "src" / "main" / "cpp"
TARGETS = {
    "arm64-v8a": [f"--target=aarch64-linux-android{MIN_SDK}"],
    "armeabi-v7a": [f"--target=armv7a-linux-androideabi{MIN_SDK}", "-mthumb", "-mfpu=neon"],
    "x86_64": [f"--target=x86_64-linux-android{MIN_SDK}"],
}
# As in the library's CMakeLists.txt.
OPTIMIZATION = ["-Os", "-ffp-contract=off", "-fno-trapping-math", "-ffunction-sections", "-fdata-sections"]
COMPACTION = ["-fno-asynchronous-unwind-tables", "-fno-unwind-tables", "-fomit-frame-pointer", "-fno-plt", "-fno-ident"]
ABI_COMPACTION = {
    "arm64-v8a": ["-flto", "-mcmodel=tiny", "-mtune=cortex-a76"],
    "armeabi-v7a": [],
    "x86_64": [
        "-Oz",
        "-fno-jump-tables",
        "-mllvm=-disable-lsr",
        "-mllvm=-disable-machine-licm",
        "-mllvm=-enable-gvn-memdep=false",
        "-mllvm=-disable-block-placement",
        "-mllvm=-tail-merge-size=1",
    ],
}
LINKING = "-Wl,--gc-sections,--icf=all,-O2"
ARM64_LINKING = "-Wl,-mllvm,-machine-outliner-reruns=2,-mllvm,-tail-merge-size=1"
ARM_PACKING = "-Wl,--pack-dyn-relocs=android"  # which only Android reads, and x86_64 also runs in a desktop JVM
_WARNINGS = ["-Wall", "-Wextra", "-Werror"]
# All that the library may take from Android's libc.so. Linking fails on anything else.
_LIBC = ["malloc", "posix_memalign", "free", "memcpy", "memmove", "memset", "getauxval"]
_ARM_LIBC = ["raise", *(f"__aeabi_mem{job}{size}" for job in ("cpy", "move", "set", "clr") for size in ("", 4, 8))]
_ARM_LIBGCC = Path("/usr/lib/gcc-cross/arm-linux-gnueabi")


def jdk_headers() -> list[str]:
    include = locate("javac").resolve().parent.parent / "include"
    return ["-isystem", str(include), "-isystem", str(include / "linux")]


def compile_objects(abi: str, sources: list[Path], folder: Path, extra_flags: Sequence[str] = ()) -> list[Path]:
    flags = [*TARGETS[abi], "-std=c11", *OPTIMIZATION, *COMPACTION, *_WARNINGS]
    flags += ["-fPIC", "-fvisibility=hidden", "-DSODA_API=", *extra_flags]
    # Without the C library's headers, but with the compiler's knowledge of memcpy, so that small copies are inlined.
    flags += ["-ffreestanding", "-fbuiltin", "-nostdlibinc", f"-I{Path(__file__).with_name('include')}"]
    flags += [f"-I{CORE}", f"-I{BINDING}", *jdk_headers()]

    def compile_one(source: Path) -> Path:
        # JNI gives every method its class, wanted or not.
        lenient = ["-Wno-unused-parameter"] if source.name == "jni.c" else []
        run(CLANG, *flags, *lenient, "-c", source, "-o", folder / f"{source.stem}.o")
        return folder / f"{source.stem}.o"

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_one, sources))


def link(abi: str, output: Path, *arguments: object) -> Path:
    builtins = []
    if abi == "armeabi-v7a":  # which has no instruction for division
        builtins = sorted(_ARM_LIBGCC.glob("*/libgcc.a"))[-1:]
        if not builtins:
            raise BuildError("32-bit Arm needs Debian's libgcc-12-dev-armel-cross. Run 'make system-packages'.")
    linker = [f"--ld-path={locate('ld.lld-19')}", "-nostdlib", LINKING, "-Wl,--no-undefined,--exclude-libs=ALL"]
    run(CLANG, *TARGETS[abi], *linker, *arguments, *builtins, "-o", output)
    return output


def link_library(abi: str, library: Path, *arguments: object) -> Path:
    layout = f"-Wl,-z,max-page-size={PAGE_SIZE},-z,relro,-z,now,-z,noexecstack,--build-id=sha1,--strip-all"
    libc = _stub_libc(abi, library.parent)
    packing = {"arm64-v8a": [ARM_PACKING, ARM64_LINKING], "armeabi-v7a": [ARM_PACKING], "x86_64": []}[abi]
    return link(abi, library, "-shared", f"-Wl,-soname,{library.name}", layout, *packing, *arguments, libc)


def build_library(abi: str, folder: Path, defines: Sequence[str] = ()) -> Path:
    """Leaves its object files in `folder` too."""
    flags = [*ABI_COMPACTION[abi], *(f"-D{name}" for name in defines)]
    objects = compile_objects(abi, [CORE / "soda.c", BINDING / "jni.c"], emptied(folder), flags)
    return link_library(abi, folder / "libsoda_jni.so", *objects)


def _stub_libc(abi: str, folder: Path) -> Path:
    """Like the NDK's own, it has only names. The device has the functions."""
    source = folder / "libc.c"
    names = _LIBC + _ARM_LIBC * (abi == "armeabi-v7a")
    source.write_text("".join(f"void {name}(void) {{}}\n" for name in names), encoding="utf-8")
    return link(abi, folder / "libc.so", "-shared", "-ffreestanding", "-Wl,-soname,libc.so", source)
