"""Times several contenders on the same sentences. They take turns, so that a busy moment slows all alike."""

import gc
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

_TURN = 25  # calls in a row: enough for a contender to have the caches to itself, as it would in an app


@dataclass(frozen=True)
class Latency:
    """In microseconds."""

    p50: float
    p95: float
    p99: float
    mean: float
    calls: int

    @classmethod
    def of(cls, microseconds: Sequence[float]) -> "Latency":
        ordered = sorted(microseconds)
        p50, p95, p99 = (ordered[min(int(len(ordered) * share), len(ordered) - 1)] for share in (0.5, 0.95, 0.99))
        return cls(p50, p95, p99, sum(ordered) / len(ordered), len(ordered))


def measure(contenders: Sequence[Callable[[Any], object]], inputs: Sequence[Any], calls: int = 2000) -> list[Latency]:
    """Calls each contender `calls` times, going round `inputs`, which are spread evenly if there are more."""
    stride = max(1.0, len(inputs) / calls)
    queue = [inputs[int(index * stride) % len(inputs)] for index in range(calls)]
    times: list[list[float]] = [[] for _ in contenders]
    gc.collect()
    for start in range(0, calls, _TURN):
        for contender, taken in zip(contenders, times, strict=True):
            contender(queue[start - 1])
            for each in queue[start : start + _TURN]:
                before = time.perf_counter_ns()
                contender(each)
                taken.append((time.perf_counter_ns() - before) / 1000)
    return [Latency.of(taken) for taken in times]
