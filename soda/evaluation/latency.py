"""Times several contenders on the same sentences. They take turns, so that a busy moment slows all alike."""

import gc
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

_TURN = 25  # calls in a row: enough for a contender to have the caches to itself, as it would in an app
Input = TypeVar("Input")
Timer = Callable[[Any], int]  # does a job with one input, and gives the nanoseconds that it took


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


def spread(inputs: Sequence[Input], calls: int) -> list[Input]:
    """`calls` of the inputs: going round them if there are fewer, and evenly spaced if there are more."""
    stride = max(1.0, len(inputs) / calls)
    return [inputs[int(index * stride) % len(inputs)] for index in range(calls)]


def timed(job: Callable[[Any], object]) -> Timer:
    def timer(given: Any) -> int:
        before = time.perf_counter_ns()
        job(given)
        return time.perf_counter_ns() - before

    return timer


def take_turns(timers: Sequence[Timer], inputs: Sequence[Any]) -> list[Latency]:
    times: list[list[float]] = [[] for _ in timers]
    gc.collect()
    for start in range(0, len(inputs), _TURN):
        for timer, taken in zip(timers, times, strict=True):
            timer(inputs[start - 1])
            taken += [timer(each) / 1000 for each in inputs[start : start + _TURN]]
    return [Latency.of(taken) for taken in times]


def measure(contenders: Sequence[Callable[[Any], object]], inputs: Sequence[Any], calls: int = 2000) -> list[Latency]:
    """Calls each contender `calls` times."""
    return take_turns([timed(contender) for contender in contenders], spread(inputs, calls))
