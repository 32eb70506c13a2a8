"""The one run in which every contender, from Python and from C, takes turns on the same sentences."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from itertools import chain, cycle, islice
from statistics import median
from typing import Any

import soda
from benchmarks.speed.cache import FOLDER
from benchmarks.speed.contenders import CONTENDERS, PRESETS, Contender, network_jobs, parse_function
from benchmarks.speed.engine import Engine, Model, Stage
from benchmarks.speed.node import timer_in_node
from benchmarks.speed.released import released_small
from soda.data.example import Example
from soda.evaluation import metrics
from soda.evaluation.latency import Timer, take_turns, timed
from soda.features.tokens import tokenize

LIMIT_WORK = 6_000_000  # multiply-adds: about those of a parse with `paper`
LENGTHS = 10, 100
GRAPH_LENGTHS = 10, 100, 1000
Key = tuple[str, ...]  # the way to a figure in the JSON


def run(engine: Engine, examples: Sequence[Example]) -> dict[str, Any]:
    texts = [example.text for example in examples]
    figures: dict[Key, Any] = {}
    timers = _python_timers(examples, figures) | _c_timers(engine, texts, figures)
    with _on_one_processor(), timer_in_node(FOLDER / "small" / "model.soda", texts) as timers["node", "small"]:
        latencies = take_turns(list(timers.values()), range(len(texts)))
    for key, latency in zip(timers, latencies, strict=True):
        figures[key] = asdict(latency) if key[-1] == "whole" else latency.p50

    def branch() -> Any:
        return defaultdict(branch)

    tree = branch()
    for (*way, leaf), figure in figures.items():
        place = tree
        for step in way:
            place = place[step]
        place[leaf] = figure
    return dict(tree)


@contextmanager
def _on_one_processor() -> Iterator[None]:
    """Node is another process, and a virtual machine's processors are not equally fast at one moment."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def _by_index(timer: Timer, inputs: Sequence[Any]) -> Timer:
    return lambda index: timer(inputs[index])


def _python_timers(examples: Sequence[Example], figures: dict[Key, Any]) -> dict[Key, Timer]:
    texts, timers = [example.text for example in examples], {}
    for contender in CONTENDERS:
        parse, key = parse_function(contender, FOLDER), ("python", contender.name)
        scores = metrics.score(examples, list(map(parse, texts)))  # which also warms it up
        figures |= {(*key, name): getattr(scores, name) for name in ("slot_f1", "frame_accuracy")}
        figures[*key, "model_bytes"] = sum(file.stat().st_size for file in contender.files(FOLDER))
        timers[*key, "whole"] = _by_index(timed(parse), texts)
        if contender.suffix != "soda":
            timers[*key, "network"] = _by_index(timed(lambda job: job()), network_jobs(contender, FOLDER, texts))
    in_tflite = timed(parse_function(Contender("small", "model.tflite"), FOLDER))
    for length in GRAPH_LENGTHS:
        runs = [run.decode() for run in _runs(texts, length)]
        timers["tflite", f"{length}_tokens"] = _by_index(in_tflite, runs)
    return timers


def _c_timers(engine: Engine, texts: list[str], figures: dict[Key, Any]) -> dict[Key, Timer]:
    encoded, best = [text.encode() for text in texts], next(iter(engine.kernels))
    timers: dict[Key, Timer] = {}
    for preset in PRESETS:
        model, key = Model(engine, FOLDER / preset / "model.soda"), ("c", preset)
        figures[*key, "workspace_bytes"] = model.workspace_size(32)
        figures[*key, "multiply_adds"] = median(model.time(best, Stage.MULTIPLY_ADDS, text) for text in encoded)
        for stage in (Stage.WHOLE, Stage.FEATURES, Stage.NETWORK, Stage.PRODUCTS, Stage.DECODING):
            timers[*key, stage.name.lower()] = _by_index(partial(model.time, best, stage), encoded)
        for length in LENGTHS:
            timers[*key, f"{length}_tokens"] = _by_index(partial(model.time, best, Stage.WHOLE), _runs(texts, length))
    timers["release_1", "small"] = _by_index(partial(released_small().time, best, Stage.WHOLE), encoded)
    paper, small = (Model(engine, FOLDER / preset / "model.soda") for preset in ("paper", "small"))
    for kernels in engine.kernels:
        timers["kernels", kernels, "small"] = _by_index(partial(small.time, kernels, Stage.WHOLE), encoded)
        timers["kernels", kernels, "network"] = _by_index(partial(paper.time, kernels, Stage.NETWORK), encoded)
        timers["kernels", kernels, "limit"] = lambda _, kernels=kernels: engine.time_limit(kernels, LIMIT_WORK)
    return timers


def _runs(texts: list[str], length: int) -> list[bytes]:
    """For each sentence, `length` tokens from its start, going on into the next ones."""
    words = [[token.word for token in tokenize(text) if token.word.isalnum()] for text in texts]
    onward = (chain(*words[first:], cycle(chain(*words))) for first in range(len(texts)))
    return [" ".join(islice(each, length)).encode() for each in onward]


def two_threads(engine: Engine, texts: list[str], rounds: int) -> dict[str, float]:
    """How many times as fast two threads are as one: in `parse_many`, and in the limit's loop, which shares nothing."""
    parser, limit = soda.load(FOLDER / "paper" / "model.soda"), partial(engine.time_limit, next(iter(engine.kernels)))

    def loop(threads: int) -> None:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(limit, [2000 * LIMIT_WORK] * 2))

    def seconds(job: Callable[..., object], threads: int) -> float:
        started = time.perf_counter()
        job(threads=threads)
        return time.perf_counter() - started

    jobs = {"parse_many": partial(parser.parse_many, texts * 2), "limit": loop}
    found = [{name: seconds(job, 1) / seconds(job, 2) for name, job in jobs.items()} for _ in range(rounds)]
    return {name: median(each[name] for each in found) for name in jobs}
