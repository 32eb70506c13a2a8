import random
from dataclasses import replace

import pytest

from soda.data.dataset import Dataset
from soda.data.example import Example, Span
from soda.data.reading import read_dataset
from soda.data.writing import write_dataset

WORDS = [*"#-:\\*O🙂", "to", "Oslo", "yes", "null", "7:30", "=cmd()", "<script>", "我想", "café", '"a"', "it's"]
WORDS += ["(b)", "{c}", "-DOCSTART-", "B-x", "<!--"]
AWKWARD = ["[d]", "](e)", "\n", "\t", "\u2028", "\x85", "\x1b", " ", "\u200b", "\r", "\ufeff"]
LABELS = ["city", "a b", "yes", "1", "x:y", "=cmd()", "<script>", "é/ü", "#", '"']


def generated(seed, words):
    rng = random.Random(seed)
    for _ in range(300):
        text, spans = rng.choice(("", "", "go ")), []
        for word in [rng.choice(WORDS), *rng.choices(words, k=rng.randrange(6))]:
            if word.strip() and rng.random() < 0.4:
                extras = rng.choice((None, "v) 1")), rng.choice((None, "to"))
                spans.append(Span(rng.choice(LABELS), len(text), len(text) + len(word), *extras))
            text += word + rng.choice((" ", " ", "", "  "))
        yield Example(text, rng.choice([*LABELS, None]), tuple(spans))


def without_extras(example):
    return replace(example, slots=tuple(replace(span, value=None, role=None) for span in example.slots))


def round_trip(dataset, path):
    count, notes = write_dataset(dataset, path)
    back = read_dataset([path])
    assert count == len(back.unsplit)
    return back, {note.topic for note in notes}


def test_json_lines_holds_any_sentence(tmp_path):
    examples = list(generated(0, WORDS + AWKWARD))
    back, topics = round_trip(Dataset(unsplit=examples), tmp_path / "a.jsonl")
    assert (back.unsplit, topics) == (examples, set())
    assert len((tmp_path / "a.jsonl").read_text().splitlines()) == len(examples)


def test_yaml_holds_any_sentence_without_square_brackets_or_a_last_line_break(tmp_path):
    examples = [each for each in generated(1, WORDS + AWKWARD[2:]) if not each.text.endswith("\n")]
    back, _ = round_trip(Dataset(unsplit=examples), tmp_path / "a.yml")
    assert sorted(back.unsplit, key=repr_of) == sorted(examples, key=repr_of)


def repr_of(example):
    return repr((example.text, example.intent, example.slots))


def test_yaml_says_which_sentences_it_cannot_hold_and_changes_none(tmp_path):
    examples = list(generated(2, WORDS + AWKWARD))
    back, topics = round_trip(Dataset(unsplit=examples), tmp_path / "a.yml")
    assert set(back.unsplit) < set(examples)
    assert "sentences not written" in topics


def test_conll_holds_the_text_and_spans_and_says_that_roles_and_values_are_lost(tmp_path):
    examples = list(generated(3, [*WORDS, "[d]", "\t", "\u200b"]))
    back, topics = round_trip(Dataset(unsplit=examples), tmp_path / "a.conll")
    assert back.unsplit == list(map(without_extras, examples))
    assert topics == {"roles not written", "values not written"}


def test_yaml_keeps_the_samples_synonyms_and_listed_values(tmp_path):
    sample = read_dataset(["sample"])
    write_dataset(sample, tmp_path / "a.yml", "train")
    back = read_dataset([tmp_path / "a.yml"])
    assert set(back.unsplit) == set(sample.splits["train"])
    for slot, synonyms in sample.synonyms.items():
        assert {text.lower(): value for text, value in back.synonyms[slot].items()} == {
            text.lower(): value for text, value in synonyms.items()
        }
    assert all(set(back.values[slot]) >= set(texts) for slot, texts in sample.values.items())


@pytest.mark.parametrize("name", ["a.jsonl", "a.conll"])
def test_what_lies_outside_the_sentences_is_said_to_be_lost(tmp_path, name):
    _, topics = round_trip(read_dataset(["sample"]), tmp_path / name)
    assert topics >= {f"{what} not written" for what in ("splits", "kinds", "synonyms", "listed values")}
