import itertools
import json
from pathlib import Path

import numpy as np
import pytest

from soda.data.tags import Labels, SlotLabel
from soda.framework import tf
from soda.model import crf
from soda.runtime.manifest import Manifest, Transitions
from soda.runtime.parser import open_core

SLOTS, TAGS = 2, 5


def is_well_formed(path):
    return all(tag == 0 or tag % 2 or before in (tag - 1, tag) for before, tag in itertools.pairwise([0, *path]))


def every_path(scores, chain):
    """The probability of each well-formed path, and the log of their total odds."""
    start, between, end = (part.numpy() for part in chain)
    totals = {
        path: start[path[0]]
        + sum(scores[t, tag] for t, tag in enumerate(path))
        + sum(between[step] for step in itertools.pairwise(path))
        + end[path[-1]]
        for path in filter(is_well_formed, itertools.product(range(TAGS), repeat=len(scores)))
    }
    log_total = np.logaddexp.reduce(list(totals.values()))
    return {path: np.exp(total - log_total) for path, total in totals.items()}, log_total


@pytest.fixture(params=itertools.product(["full", "shared"], [1, 2, 5], range(2)), ids=str)
def case(request):
    form, tokens, seed = request.param
    rng, layer = np.random.default_rng([tokens, seed]), crf.CRF(SLOTS, form)
    steps = rng.integers(-127, 128, layer.transitions.shape)  # which int8 holds exactly
    steps[0] = 127
    layer.transitions.assign(steps / 64)
    return layer, rng.normal(0, 2, (tokens, TAGS)).astype(np.float32)


def test_sums_and_the_best_path_match_enumeration_whatever_the_padding(case):
    layer, scores = case
    chain, tokens = layer.chain(), len(scores)
    paths, log_total = every_path(scores, chain)
    best = max(paths, key=paths.get)
    padded, lengths = tf.constant(np.pad(scores, [(0, 3), (0, 0)], constant_values=9)[None]), tf.constant([tokens])
    expected = sum(chance * np.eye(TAGS)[list(path)] for path, chance in paths.items())
    assert float(crf.log_partition(padded, lengths, chain)[0]) == pytest.approx(log_total, abs=1e-4)
    assert crf.marginals(padded, lengths, chain)[0, :tokens].numpy() == pytest.approx(expected, abs=1e-4)
    assert tuple(crf.best_path(padded, lengths, chain)[0, :tokens].numpy()) == best
    assert float(layer(padded, lengths, tf.constant([[*best, 0, 0, 0]]))[0]) == pytest.approx(
        -np.log(paths[best]), abs=1e-4
    )


def test_the_core_finds_the_best_path_and_each_spans_probability(case):
    layer, scores = case
    paths, _ = every_path(scores, layer.chain())

    def spans(path):
        ends = [t for t, tag in enumerate([*path, 0]) if tag % 2 or not tag]
        return {("ab"[tag // 2], 2 * t, 2 * min(e for e in ends if e > t) - 1) for t, tag in enumerate(path) if tag % 2}

    core = open_core(
        Manifest(Labels((), (SlotLabel("a"), SlotLabel("b")), ()), Transitions(*layer.quantized())).to_file()
    )
    slots = core.parse(" ".join("x" * len(scores)), None, scores.tobytes(), b"").slots
    assert {(slot.name, slot.start, slot.end) for slot in slots} == spans(max(paths, key=paths.get))
    for slot in slots:
        chance = sum(p for path, p in paths.items() if (slot.name, slot.start, slot.end) in spans(path))
        assert slot.confidence == pytest.approx(chance, abs=2e-3)


@pytest.mark.parametrize("live", [range(30), (0, 2, 3, 11, 12, 13, 14, 22, 27, 29), (6, 7, 29)], ids=len)
@pytest.mark.parametrize("form", ["full", "shared"])
def test_with_many_slots_the_core_skips_unlikely_tags_and_gives_the_same(form, live):
    """The scores are so far apart that most tags are skipped, and that a likely I often has only unlikely ways in."""
    rng, layer, slots, tokens = np.random.default_rng(0), crf.CRF(30, form), 30, 12
    steps = rng.integers(-100, 101, layer.transitions.shape)
    steps[0] = 127
    layer.transitions.assign(steps / 128)
    labels = Labels(("only",), tuple(SlotLabel(str(slot)) for slot in range(slots)), (tuple(live),))
    of_other_intents = [tag for tag in range(1, 2 * slots + 1) if (tag - 1) // 2 not in live]
    core = open_core(Manifest(labels, Transitions(*layer.quantized())).to_file())
    start, between, end = (part.numpy().astype(float) for part in layer.chain())

    def total(scores, combine):
        row = start + scores[0]
        for each in scores[1:]:
            row = combine.reduce(row[:, None] + between) + each
        return combine.reduce(row + end)

    def only_with(scores, slot):
        first, last, begin = slot.start // 2, slot.end // 2, 1 + 2 * int(slot.name)
        barred = np.zeros(scores.shape)
        barred[first : last + 1] = barred[last + 1 : last + 2, begin + 1] = -1e4
        barred[first, begin] = barred[first + 1 : last + 1, begin + 1] = 0
        return scores + barred

    for scores in rng.normal(0, 6, (40, tokens, 2 * slots + 1)).astype(np.float32):
        found = core.parse(" ".join("x" * tokens), None, scores.tobytes(), np.float32(9).tobytes()).slots
        assert found
        scores[:, of_other_intents] = -1e4
        for slot in found:
            assert total(only_with(scores, slot), np.maximum) == pytest.approx(total(scores, np.maximum), abs=1e-3)
            chance = np.exp(total(only_with(scores, slot), np.logaddexp) - total(scores, np.logaddexp))
            assert slot.confidence == pytest.approx(chance, abs=5e-3)


def test_scores_that_beg_for_an_ill_formed_path_do_not_get_one():
    scores = tf.constant([[[0, 0, 50, 0, 0], [0, 0, 0, 0, 50], [50, 0, 0, 0, 0], [0, 0, 50, 0, 0]]], tf.float32)
    assert is_well_formed(crf.best_path(scores, tf.constant([4]), crf.CRF(SLOTS).chain())[0].numpy())


@pytest.mark.parametrize("known", json.loads(Path(__file__).with_name("crf_oracle.json").read_bytes()))
def test_it_agrees_with_tensorflow_addons(known):
    scores, lengths = tf.constant([known["scores"]]), tf.constant([len(known["scores"])])
    chain = crf.Chain(tf.zeros(scores.shape[2]), tf.constant(known["between"]), tf.zeros(scores.shape[2]))
    found = crf.path_score(scores, lengths, chain, tf.constant([known["path"]])) - crf.log_partition(
        scores, lengths, chain
    )
    assert float(found[0]) == pytest.approx(known["log_likelihood"], abs=1e-3)
    assert crf.best_path(scores, lengths, chain)[0].numpy().tolist() == known["best_path"]
