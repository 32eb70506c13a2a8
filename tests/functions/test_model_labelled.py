"""Model-labelled sentences add to the user's own, and never count for more."""

from collections import Counter
from random import Random

import pytest

import soda
from soda.data.reading import read_dataset
from soda.data.reading.given import read_given
from soda.data.tags import Labels
from soda.data.writing import write_dataset
from soda.features.word_codes import NO_WORDS
from soda.training.plan import plan
from soda.training.recipe import Recipe
from soda.training.sentences import TrainingSentences
from tests.functions.scripted import function, row


def sentences(intent, count, by_model=False):
    author = "model" if by_model else "user"
    return [soda.Example(f"{author} {intent} {number}", intent, model_labelled=by_model) for number in range(count)]


@pytest.mark.parametrize("patience", [0, 5])
@pytest.mark.parametrize("own", [0, 9, 3100])
def test_they_are_never_held_out_and_no_fold_learns_what_may_reword_its_test(own, patience):
    written = sentences("a", 200, by_model=True) + sentences("b", 5, by_model=True)
    users = sentences("a", own) + sentences("d", own)
    planned = plan(users + written, sentences("c", 200, by_model=True), Recipe(patience=patience), 0)
    assert not any(each.model_labelled for split in (planned.final, *planned.folds) for each in split.held_out)
    assert set(written) <= set(planned.final.train)
    assert bool(planned.folds) == (own == 9 and not patience)
    for fold in planned.folds:
        assert {each.intent for each in fold.train if each.model_labelled} == {"b"}


@pytest.mark.parametrize("patience", [0, 5])
@pytest.mark.parametrize(("own", "is_enough"), [((2, 0, 0), False), ((3100, 4, 4), False), ((5, 5, 0), True)])
def test_the_users_sentences_are_held_out_only_if_they_stand_for_most_intents(own, is_enough, patience):
    users = [each for intent, count in zip("abc", own, strict=True) for each in sentences(intent, count)]
    written = [each for intent in ("a", "b", "c", "out_of_scope") for each in sentences(intent, 100, by_model=True)]
    planned = plan(users + written, [], Recipe(patience=patience), 0)
    assert bool(planned.folds or planned.final.held_out) == is_enough
    assert is_enough or planned.final.train == users + written


@pytest.mark.parametrize(
    ("own", "patience", "valid", "topics"),
    [
        (20, 5, 0, ["scores that may be too high"]),
        (3000, 0, 0, ["scores that may be too high"]),
        (20, 0, 0, ["scores without the model-labelled sentences"]),
        (2, 5, 0, ["no scores"]),
        (20, 5, 100, []),
    ],
)
def test_training_first_says_what_its_scores_are_worth(own, patience, valid, topics, tmp_path):
    def stop(notes):
        raise InterruptedError([note.topic for note in notes if "scores" in note.topic])

    data, held_out = sentences("a", own) + sentences("a", 9, by_model=True), sentences("b", valid) or None
    with pytest.raises(InterruptedError) as stopped:
        soda.train(data, tmp_path / "model", valid=held_out, encoder="none", set={"patience": patience}, on_notes=stop)
    assert stopped.value.args == (topics,)


def epoch(examples, dataset, recipe):
    labels = Labels.of(examples, dataset.kinds, functions=dataset.functions)
    return labels, TrainingSentences(examples, dataset, labels, recipe, NO_WORDS).epoch(Random(0))


def test_the_users_sentences_are_at_least_half_of_each_intent_in_an_epoch():
    examples = [*sentences("a", 3), *sentences("a", 20, True), *sentences("b", 9), *sentences("b", 2, True)]
    examples += sentences("c", 4, True)
    _, shown = epoch(examples, read_given(examples), Recipe())
    counts = Counter(" ".join(sentence.words[:2]) for sentence in shown)
    assert counts == {"user a": 20, "model a": 20, "user b": 9, "model b": 2, "model c": 4}


def test_words_that_imply_a_value_are_never_swapped():
    rows = [row("[mute](on:false) it"), row("[unmute](on:true) it")] * 20
    dataset = read_given([function(on={"type": "boolean"}), *rows])
    labels, shown = epoch(dataset.unsplit, dataset, Recipe(swaps=1, novel_words=1))
    assert {(each.words[0], str(labels.slots[each.tags[0] // 2])) for each in shown} == {
        ("mute", "on:false"),
        ("unmute", "on:true"),
    }


def test_the_users_labels_and_synonyms_win():
    def lounge(text, value, **more):
        return {"text": text, "intent": "go", "slots": [{"name": "room", "start": 0, "end": 6, "value": value}], **more}

    by_model = {"labelled_by": "model"}
    rows = [lounge("lounge now", "bar", **by_model), {"text": "Lounge!", "intent": "stay", **by_model}]
    dataset = read_given([*rows, lounge("lounge", "living_room")])
    assert [each.intent for each in dataset.everything()] == ["go", "go"]
    assert dataset.synonyms == {"room": {"lounge": "living_room"}}


def test_they_are_scored_only_where_there_are_no_others_and_then_with_a_warning():
    written = [soda.Example("call Anna", "call", model_labelled=True)]
    mixed, alone = (soda.evaluate("sample", data) for data in ([*written, soda.Example("call Bo", "call")], written))
    assert (mixed.sentences, mixed.notes) == (1, [])
    assert [note.topic for note in alone.notes] == ["model-labelled sentences scored"]


@pytest.mark.parametrize("name", ["out.yml", "out.jsonl"])
def test_converting_keeps_the_mark(name, tmp_path):
    examples = sentences("a", 1) + sentences("a", 1, by_model=True)
    write_dataset(read_given(examples), tmp_path / name)
    assert read_dataset([tmp_path / name]).everything() == examples
