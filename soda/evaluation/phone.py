"""Times .soda files on an Android phone, through adb."""

import hashlib
import os
import secrets
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from soda.core import bare
from soda.errors import DeviceError
from soda.evaluation.latency import Latency
from soda.files import write_atomically

_PATIENCE = 600  # seconds for one call of adb
_CURES = {
    "unauthorized": "has not authorized this computer. Unlock it, accept 'Allow USB debugging', and try again.",
    "no permissions": "cannot be opened by this user. Add a udev rule for it, or join the group plugdev.",
    "offline": "is offline. Plug it in again, or run 'adb reconnect offline'.",
}


@dataclass(frozen=True)
class PhoneTimes:
    device: str
    load_ms: list[float]  # for each model
    latencies: list[Latency]


def time_on_phone(models: Sequence[bytes], texts: Sequence[str], progress: Callable[[str], None]) -> PhoneTimes:
    """Parses each of `texts` once with each model, and leaves nothing on the phone."""
    serial = _chosen_device()
    name, abis = (_adb("-s", serial, "shell", "getprop", f"ro.product.{key}") for key in ("model", "cpu.abilist"))
    abi = next((abi for abi in abis.split(",") if abi in bare.ABIS), None)
    if abi is None:
        raise DeviceError(f"{name} runs {abis or 'an unknown ABI'}, and SoDA builds only for {', '.join(bare.ABIS)}.")
    # The phone's shell reads the command, so every name in it is one of ours.
    files = {"bench": _program(abi, progress), "sentences": bare.sentence_file(text.encode() for text in texts)}
    files |= {f"model-{index}": model for index, model in enumerate(models)}
    remote = f"/data/local/tmp/soda-bench-{secrets.token_hex(4)}"
    progress(f"Timing on {name}")
    try:
        with tempfile.TemporaryDirectory() as folder:
            for file, content in files.items():
                Path(folder, file).write_bytes(content)
            _adb("-s", serial, "shell", "mkdir", remote)
            _adb("-s", serial, "push", *(str(Path(folder, file)) for file in files), f"{remote}/")
        output = _adb("-s", serial, "shell", f"cd {remote} && chmod 755 bench && ./{' '.join(files)}")
    finally:
        with suppress(DeviceError):  # the phone may be gone, and the first error says so
            _adb("-s", serial, "shell", "rm", "-rf", remote)
    kernels, times = read_times(output, len(models), len(texts))
    return PhoneTimes(
        f"{name} ({abi}, {kernels})", [each[0] / 1000 for each in times], [Latency.of(each[1:]) for each in times]
    )


def read_times(output: str, models: int, sentences: int) -> tuple[str, list[list[float]]]:
    """From what core/programs/bench.c prints: the kernels' name, and each model's microseconds, loading first."""
    lines = [line.split() for line in output.splitlines()]
    with suppress(ValueError):
        (kernels,) = (words[-1] for words in lines if words[:1] == ["kernels"])
        times = [[int(word, 16) / 1000 for word in words[1:]] for words in lines if words[:1] == ["model"]]
        if [len(each) for each in times] == [1 + sentences] * models:
            return kernels, times
    # Before Android 7, adb does not pass on a command's exit status.
    raise DeviceError(f"The benchmark did not finish on the phone. It said: {output[-300:]!r}")


def _adb(*arguments: str) -> str:
    program = shutil.which("adb")
    if program is None:
        raise DeviceError(
            "adb is not on the PATH. Install Android's platform tools, as with 'sudo apt install adb' or "
            "'brew install android-platform-tools'."
        )
    try:
        done = subprocess.run([program, *arguments], stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE)
    except subprocess.TimeoutExpired:
        raise DeviceError(f"adb gave no answer in {_PATIENCE // 60} minutes. Plug the phone in again.") from None
    if done.returncode:
        raise DeviceError(f"adb failed: {(done.stderr or done.stdout).decode(errors='replace').strip()[-300:]!r}")
    return done.stdout.decode(errors="replace").strip()


def _chosen_device() -> str:
    """The only one, or that which ANDROID_SERIAL names, as for adb itself."""
    devices = [line.split("\t", 1) for line in _adb("devices").splitlines() if "\t" in line]
    listed = ", ".join(serial for serial, _ in devices)
    if not devices:
        raise DeviceError("adb finds no phone. Plug one in, and turn on USB debugging in its developer options.")
    if wanted := os.environ.get("ANDROID_SERIAL"):
        devices = [device for device in devices if device[0] == wanted]
        if not devices:
            raise DeviceError(f"ANDROID_SERIAL is {wanted}, but adb finds only: {listed}.")
    if len(devices) > 1:
        raise DeviceError(f"adb finds several devices: {listed}. Choose one with ANDROID_SERIAL={devices[0][0]}.")
    serial, state = devices[0]
    if state != "device":
        cures = (cure for start, cure in _CURES.items() if state.startswith(start))
        raise DeviceError(f"The device {serial} {next(cures, f'is not ready ({state}). Start Android on it.')}")
    return serial


def _program(abi: str, progress: Callable[[str], None]) -> bytes:
    """A release wheel carries it. Otherwise it is built once for each version of the sources."""
    if (carried := bare.PROGRAMS / f"bench-{abi}").exists():
        return carried.read_bytes()
    sources = b"".join(path.read_bytes() for path in sorted([*bare.CORE.rglob("*.[ch]"), Path(bare.__file__)]))
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "soda")
    cached = cache / f"bench-{abi}-{hashlib.sha256(sources).hexdigest()[:16]}"
    if cached.exists():
        return cached.read_bytes()
    progress(f"Building the benchmark for {abi}")
    with tempfile.TemporaryDirectory() as folder:
        program = bare.build_bench(abi, Path(folder)).read_bytes()
    with suppress(OSError):  # a home that cannot be written to costs only time
        cache.mkdir(parents=True, exist_ok=True)
        write_atomically(cached, program)
    return program
