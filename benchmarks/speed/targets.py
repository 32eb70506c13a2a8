"""Each target, and its figure from one run's results."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from benchmarks.speed.contenders import EXPORTS, PRESETS
from benchmarks.speed.race import LIMIT_WORK

AHEAD_OF_PLAIN = {"paper": 4, "small": 8}


class Target(NamedTuple):
    what: str
    figure: float
    unit: str
    least: float | None = None
    most: float | None = None  # with neither, the figure is only reported

    @property
    def met(self) -> bool | None:
        if self.least is not None:
            return self.figure >= self.least
        return None if self.most is None else self.figure <= self.most


def at_the_limit(result: dict[str, Any], preset: str, kernels: str) -> float:
    """The microseconds that a preset's multiply-adds would take at the limit of these kernels' instructions."""
    return float(result["c"][preset]["multiply_adds"] * result["kernels"][kernels]["limit"] / LIMIT_WORK)


def targets(result: dict[str, Any]) -> Iterator[Target]:
    python, c = result["python"], result["c"]
    from_c = {preset: c[preset]["whole"]["p50"] for preset in PRESETS}
    from_python = {preset: python[f"{preset}/model.soda"]["whole"]["p50"] for preset in PRESETS}

    def network(name: str) -> float:
        return float(python[name]["network"])

    for preset, least in AHEAD_OF_PLAIN.items():
        what = f"`{preset}` from C, against the plain ONNX network"
        yield Target(what, network(f"{preset}/plain.onnx") / from_c[preset], "× as fast", least)
    what = "`paper` from Python, against the plain ONNX network"
    yield Target(what, network("paper/plain.onnx") / from_python["paper"], "× as fast", 2)
    what = "`small` from C, against int8 DistilBERT's network"
    yield Target(what, network("distilbert/teacher.npz") / from_c["small"], "× as fast", 200)
    yield Target("What Python adds to a parse", max(from_python[p] - from_c[p] for p in PRESETS), " µs", most=25)
    for kernels, times in result["kernels"].items():
        if times["limit"]:
            ratio = times["network"] / at_the_limit(result, "paper", kernels)
            what = f"The `paper` network on `{kernels}`, against its limit"
            yield Target(what, ratio, "× the time", most=None if "vnni" in kernels else 3)
    for suffix, least in {"tflite": 2, "onnx": 1.3}.items():
        gain = min(network(f"{preset}/plain.{suffix}") / network(f"{preset}/model.{suffix}") for preset in PRESETS)
        yield Target(f"Our `.{suffix}` network, against the plain one", gain, "× as fast", least)
    yield Target("`parse_many` with `paper` on 2 threads", result["two_threads"]["parse_many"], "× as fast", 1.8)
    yield Target("The limit's loop on 2 threads", result["two_threads"]["limit"], "× as fast")
    growth = max(c[preset]["100_tokens"] / c[preset]["10_tokens"] for preset in PRESETS)
    yield Target("100 tokens, against 10", growth, "× the time", most=13)
    yield Target("Load and first parse of `small`, from C", c["small"]["load"] / 1000, " ms", most=1)
    yield Target("`soda --help`, whole process", result["commands"]["help"], " s", most=0.3)
    yield Target("`soda parse` with `paper`, whole process", result["commands"]["parse"], " s", most=0.3)
    yield Target("The stripped library for arm64", result["arm64_library_bytes"] / 1000, " KB", most=100)
    for preset, most in {"base": 128, "tiny": 48}.items():
        yield Target(f"Workspace of `{preset}` for 32 tokens", c[preset]["workspace_bytes"] / 1000, " KB", most=most)
    lost = max(
        result["models"][preset]["float32_slot_f1"] - python[f"{preset}/{file}"]["slot_f1"]
        for preset in PRESETS
        for file in EXPORTS
    )
    yield Target("Slot F1 that an export loses against float32", 100 * lost, " points", most=0.1)
