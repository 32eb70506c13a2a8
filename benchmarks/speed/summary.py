"""The figures that sum up one run's results."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from benchmarks.speed.contenders import EXPORTS, PRESETS
from benchmarks.speed.race import GRAPH_LENGTHS, LIMIT_WORK


class Figure(NamedTuple):
    what: str
    value: float
    unit: str


def at_the_limit(result: dict[str, Any], preset: str, kernels: str) -> float:
    """The microseconds that a preset's multiply-adds would take at the limit of these kernels' instructions."""
    return float(result["c"][preset]["multiply_adds"] * result["kernels"][kernels]["limit"] / LIMIT_WORK)


def summary(result: dict[str, Any]) -> Iterator[Figure]:
    python, c = result["python"], result["c"]
    from_c = {preset: c[preset]["whole"]["p50"] for preset in PRESETS}
    from_python = {preset: python[f"{preset}/model.soda"]["whole"]["p50"] for preset in PRESETS}

    def network(name: str) -> float:
        return float(python[name]["network"])

    yield Figure("`small` from C, against release 1's", result["release_1"]["small"] / from_c["small"], "× as fast")
    for preset in ("paper", "small"):
        what = f"`{preset}` from C, against the plain ONNX network"
        yield Figure(what, network(f"{preset}/plain.onnx") / from_c[preset], "× as fast")
    what = "`paper` from Python, against the plain ONNX network"
    yield Figure(what, network("paper/plain.onnx") / from_python["paper"], "× as fast")
    what = "`small` from C, against int8 DistilBERT's network"
    yield Figure(what, network("distilbert/teacher.npz") / from_c["small"], "× as fast")
    what = "`large` from C, against int8 MiniLM's network"
    yield Figure(what, network("teacher/teacher.npz") / from_c["large"], "× as fast")
    yield Figure("Decoding's share of `small`", 100 * c["small"]["decoding"] / from_c["small"], "%")
    if in_avx2 := result["kernels"].get("avx2", {}).get("small"):
        what = "`small` on the portable kernels, against `avx2`"
        yield Figure(what, result["kernels"]["portable"]["small"] / in_avx2, "× the time")
        yield Figure("`small` in Node, against `avx2` from C", result["node"]["small"] / in_avx2, "× the time")
    yield Figure("What Python adds to a parse", max(from_python[p] - from_c[p] for p in PRESETS), " µs")
    for kernels, times in result["kernels"].items():
        if times["limit"]:
            ratio = times["network"] / at_the_limit(result, "paper", kernels)
            what = f"The `paper` network on `{kernels}`, against its limit"
            yield Figure(what, ratio, "× the time")
    for suffix in ("tflite", "onnx"):
        gain = min(network(f"{preset}/plain.{suffix}") / network(f"{preset}/model.{suffix}") for preset in PRESETS)
        yield Figure(f"Our `.{suffix}` network, against the plain one", gain, "× as fast")
    yield Figure("`parse_many` with `paper` on 2 threads", result["two_threads"]["parse_many"], "× as fast")
    yield Figure("The limit's loop on 2 threads", result["two_threads"]["limit"], "× as fast")
    growth = max(c[preset]["100_tokens"] / c[preset]["10_tokens"] for preset in PRESETS)
    yield Figure("100 tokens, against 10", growth, "× the time")
    for short, long in pairwise(GRAPH_LENGTHS):
        growth = result["tflite"][f"{long}_tokens"] / result["tflite"][f"{short}_tokens"]
        yield Figure(f"{long:,} tokens against {short}, with `small` as `.tflite`", growth, "× the time")
    yield Figure("Load and first parse of `small`, from C", c["small"]["load"] / 1000, " ms")
    yield Figure("`soda --help`, whole process", result["commands"]["help"], " s")
    yield Figure("`soda parse` with `paper`, whole process", result["commands"]["parse"], " s")
    for preset in ("base", "tiny"):
        yield Figure(f"Workspace of `{preset}` for 32 tokens", c[preset]["workspace_bytes"] / 1000, " KB")
    lost = max(
        result["models"][preset]["float32_slot_f1"] - python[f"{preset}/{file}"]["slot_f1"]
        for preset in PRESETS
        for file in EXPORTS
    )
    yield Figure("Slot F1 that an export loses against float32", 100 * lost, " points")
