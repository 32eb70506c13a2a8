"""`soda parse --explain`."""

import json
from dataclasses import replace

import pytest

from soda.data.reading import read_dataset
from soda.explaining import Explainer
from soda.export.keeping import keep_sentences
from soda.training.trained import Trained
from tests.commands import run_soda
from tests.fixing.sentences import said


def test_the_word_that_decides_comes_first_on_every_backend(parser, exports):
    text = "could you please ring Anna"
    explanation = Explainer(parser, exports["soda"]).explain(parser.parse(text))
    intent, slot = explanation.decisions
    first = intent.words[0]
    assert (intent.intent, slot.slot, explanation.nearest) == ("call", "contact", [])
    assert (first.text, text[first.start : first.end], first.weight > 1) == ("ring", "ring", True)


@pytest.mark.parametrize("text", ["", "?", "stop", "la " * 300])
def test_any_sentence_can_be_explained(exports, text):
    explanation = json.loads(run_soda("parse", exports["soda"], "--explain", "--json", text).stdout)["explanation"]
    assert bool(explanation["decisions"]) == (len(text) > 1)


def test_a_folder_names_its_nearest_sentences_and_says_which_it_keeps(trained, tmp_path):
    examples, odd = read_dataset(["sample"]).examples("train"), said("what is the capital of Peru", "call")
    model = Trained.read(trained / "trained.npz")
    model = replace(model, sentences=[*examples, odd], settings=replace(model.settings, keep_sentences=True))
    keep_sentences(model).write(tmp_path / "trained.npz")
    near, kept = run_soda("parse", tmp_path, "--explain", "put the ketle on", odd.text).stdout.split(odd.text, 1)
    kettle = next(each for each in examples if each.text == "put the kettle on")
    assert near.partition("sentences\n")[2].splitlines()[0].endswith(f"  put the kettle on  {kettle.origin}")
    assert ("keeps its labels" in near, "keeps its labels" in kept) == (False, True)
