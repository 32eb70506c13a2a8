import random

import pytest
from seqeval.metrics import accuracy_score, classification_report
from seqeval.metrics.sequence_labeling import get_entities
from sklearn.metrics import precision_recall_fscore_support

from soda.data.example import Example, Origin, Span
from soda.data.reading.bio import join_words, spans_from_tags
from soda.evaluation.metrics import Actions, calibration_error, confidence_bins, score
from soda.runtime.results import Parse, RankedIntent, Slot

TAGS = ["O", "O", "B-a", "I-a", "B-b", "I-b", "B-c"]


def parsed(text, intent, *spans, rejected=False):
    slots = tuple(Slot(each.name, each.role, "", "", None, each.start, each.end, 0.5) for each in spans)
    return Parse(text, None if rejected else intent, 0.5, rejected, (RankedIntent(intent, 0.5),), slots)


@pytest.mark.parametrize("seed", range(5))
def test_the_scores_are_those_of_seqeval_and_scikit_learn(seed):
    rng = random.Random(seed)
    expected = [rng.choices([*TAGS, "B-unseen"], k=rng.randint(1, 9)) for _ in range(200)]
    found = [[tag if tag in TAGS and rng.random() < 0.85 else rng.choice(TAGS) for tag in tags] for tags in expected]
    intents, guesses = rng.choices("pqr", k=200), rng.choices("pqs", k=200)
    examples, parses = [], []
    for right, guessed, intent, guess in zip(expected, found, intents, guesses, strict=True):
        text, ranges = join_words(["word"] * len(right))
        examples.append(Example(text, intent, tuple(spans_from_tags(ranges, right, Origin("")))))
        parses.append(parsed(text, guess, *spans_from_tags(ranges, guessed, Origin(""))))
    scores = score(examples, parses)

    theirs = classification_report(expected, found, output_dict=True, zero_division=0)
    ours = {label: (each.precision, each.recall, each.f1, each.expected) for label, each in scores.slots.items()}
    assert set(ours) == {"a", "b", "c", "unseen"}
    for label, figures in ours.items():
        assert figures == pytest.approx(tuple(theirs[label].values()))
    overall = scores.slot_precision, scores.slot_recall, scores.slot_f1
    assert overall == pytest.approx(tuple(theirs["micro avg"].values())[:3])
    f1s = precision_recall_fscore_support(intents, guesses, zero_division=0)[2]
    assert [each.f1 for each in scores.intents.values()] == pytest.approx(list(f1s))
    assert scores.intent_accuracy == pytest.approx(accuracy_score(intents, guesses))
    same = [get_entities(right) == get_entities(guessed) for right, guessed in zip(expected, found, strict=True)]
    assert scores.slot_sentence_accuracy == sum(same) / 200
    assert scores.frame_accuracy == sum(s and a == b for s, a, b in zip(same, intents, guesses, strict=True)) / 200


def test_a_rejected_sentence_is_scored_by_its_top_guess():
    scores = score([Example("a", "p")], [parsed("a", "p", rejected=True)])
    assert (scores.intent_accuracy, scores.rejected) == (1, 1)


@pytest.mark.parametrize(
    ("intent", "parse", "actions"),
    [
        ("p", parsed("a b", "p", Span("c", 0, 1)), (1, 0, 0)),
        ("p", parsed("a b", "p", Span("c", 2, 3)), (0, 1, 0)),
        ("p", parsed("a b", "q", Span("c", 0, 1)), (0, 1, 0)),
        ("p", parsed("a b", "p", Span("c", 0, 1), rejected=True), (0, 0, 1)),
        ("p", parsed("a b", "out_of_scope"), (0, 0, 1)),
        ("p", Parse("a b", None, 0, False, (), ()), (0, 0, 1)),
        ("oos", parsed("a b", "p", Span("c", 0, 1)), (0, 1, 0)),
        ("oos", parsed("a b", "p", rejected=True), (0, 0, 1)),
    ],
)
def test_an_app_acts_rightly_acts_wrongly_or_rejects(intent, parse, actions):
    scores = score([Example("a b", intent, (Span("c", 0, 1),))], [parse])
    expected = (None, Actions(1, *actions), None) if intent == "oos" else (Actions(1, *actions), None, actions[0])
    assert (scores.commands, scores.unrelated, scores.acted_rightly) == expected


def test_a_model_without_intents_acts_on_everything():
    scores = score([Example("a", "oos", (Span("c", 0, 1),))], [Parse("a", None, 0, False, (), ())], has_intents=False)
    assert (scores.commands, scores.unrelated) == (Actions(1, 0, 1, 0), None)


def test_an_unrelated_sentence_is_right_only_when_rejected():
    examples = [Example("a", "oos"), Example("b", "oos"), Example("c", "p")]
    scores = score(examples, [parsed("a", "p", rejected=True), parsed("b", "p"), parsed("c", "p")])
    assert (scores.intent_accuracy, scores.unrelated_rejected, scores.related_intent_accuracy) == (2 / 3, 0.5, 1)


def test_a_wrong_role_or_part_of_a_word_is_wrong_but_closing_punctuation_is_not():
    def f1(expected):
        return score([Example("to Oslo!", "p", (expected,))], [parsed("to Oslo!", "p", Span("c", 3, 7))]).slot_f1

    assert [f1(Span("c", 3, 8)), f1(Span("c", 3, 7, role="to")), f1(Span("c", 3, 5))] == [1, 0, 0]


def test_a_figure_with_nothing_to_measure_is_none():
    scores = score([Example("a", None, (Span("c", 0, 1),))], [parsed("a", "p", Span("c", 0, 1))])
    assert (scores.intent_accuracy, scores.frame_accuracy, scores.slot_f1) == (None, None, 1)


def test_the_calibration_error_weighs_each_bin_by_its_size():
    bins = confidence_bins([(1.0, True), (0.9, False), (0.95, True), (0.2, False)])
    assert calibration_error(bins) == pytest.approx((3 * (0.95 - 2 / 3) + 0.2) / 4)
