"""Makes every training sentence parse as it is labelled: the model keeps those that its int8 network gets wrong."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime

from soda.data.contradictions import settled
from soda.data.dataset import Note
from soda.data.example import Example
from soda.data.tags import UNKNOWN_INTENT, Labels, Tagged
from soda.export import native
from soda.features.tokens import tokenize
from soda.model.folding import fold
from soda.runtime.kept_sentences import kept_keys, pack_kept, sentence_key
from soda.runtime.parser import Parser
from soda.runtime.results import Parse
from soda.training.trained import Trained

# A sentence whose scores are right by less than this is kept too, as backends round differently. With 0.35, ONNX
# Runtime got 3 of SNIPS's 13,000 training sentences wrong, and with 0.7 none.
_MARGIN = 0.9
_LIKELY_INTENT = 0.5  # from here on, as in the core's typed_spans.c, typed values speak for their slots
_ANY_DAY = datetime(2026, 1, 1)  # or the model would depend on when it was trained
_MOST_TRIMMED = 0.5  # of the word table. To give up more would cost new sentences too much.
_TRIMMING_SLACK = 160  # bytes, for alignment and for the few more sentences that fewer words may get wrong
_TRIMMINGS = 3

WordTable = Callable[[int], bytes]  # makes a model's word table anew, in so many bytes


def keep_sentences(trained: Trained, word_table: WordTable | None = None) -> Trained:
    """With `word_table`, the least useful words make room, so that the model stays within its size."""
    if not trained.settings.keep_sentences:
        return trained
    examples = settled(trained.sentences)
    model = _with_kept(trained, examples)
    fewest_bytes = len(trained.word_table) * (1 - _MOST_TRIMMED)
    untrimmed = model
    for _ in range(_TRIMMINGS):
        if not (word_table and trained.word_table and (excess := _excess(model))):
            break
        room = len(model.word_table) - excess - _TRIMMING_SLACK
        if room < fewest_bytes:  # the size is lost anyway
            return untrimmed
        model = _with_kept(replace(model, word_table=word_table(room)), examples)
    return model


def kept_sentences(model: Trained) -> list[Tagged]:
    keys = kept_keys(model.kept)
    sentences = (_as_kept(example, model.labels) for example in settled(model.sentences))
    return [sentence for sentence in sentences if sentence_key(sentence.words) in keys]


def size_notes(model: Trained) -> list[Note]:
    """Says so if its kept sentences take a model past its size."""
    excess, kilobytes = _excess(model), model.settings.kilobytes
    if not 0 < excess <= len(model.kept):
        return []
    count = len(kept_keys(model.kept))
    cause = f"It keeps {count:,} training sentences that its network alone could get wrong"
    size = f"and so takes {math.ceil(kilobytes + excess / 1000):,} KB, not {kilobytes:,}."
    cure = "Train with a larger preset, or with --set keep_sentences=false."
    return [Note("the model is past its size", f"{cause}, {size} {cure}")]


def _excess(model: Trained) -> int:
    """The bytes by which its .soda file is past its size."""
    if not (model.kept and model.settings.kilobytes):
        return 0
    file = native.write(fold(model.settings, model.weights), model.manifest)
    return max(0, len(file) - 1000 * model.settings.kilobytes)


def _with_kept(trained: Trained, examples: Sequence[Example]) -> Trained:
    manifest = replace(trained.manifest, kept=b"")
    calibration, labels = manifest.calibration, manifest.labels

    def parses(outside_penalty: float) -> list[Parse]:
        bias = trained.weights["tags/bias"].copy()
        bias[0] -= outside_penalty
        file = native.write(fold(trained.settings, trained.weights | {"tags/bias": bias}), manifest)
        return Parser(file).parse_many((example.text for example in examples), now=_ANY_DAY)

    plain = parses(0)
    # A slot's confidence shows how nearly it was lost. This shows the slots that were nearly found.
    eager = parses(_MARGIN) if labels.slots else plain
    least_slot = _shifted(0.5, _MARGIN / calibration.slot_temperature)
    intent_margin = _MARGIN / calibration.intent_temperature
    least_command = _shifted(max(calibration.threshold, _LIKELY_INTENT), intent_margin)
    most_unrelated = _shifted(calibration.threshold, -intent_margin)

    def is_safe(sentence: Tagged, parse: Parse) -> bool:
        if parse.then:
            return False
        if sentence.intent == labels.unrelated:
            return parse.confidence < most_unrelated
        if sentence.intent != UNKNOWN_INTENT and (
            parse.intent != labels.intents[sentence.intent] or parse.confidence < least_command
        ):
            return False
        return _has_slots(parse, sentence, labels) and all(slot.confidence >= least_slot for slot in parse.slots)

    sentences = [_as_kept(example, labels) for example in examples]
    kept = [
        sentence
        for sentence, *found in zip(sentences, plain, eager, strict=True)
        if not all(is_safe(sentence, parse) for parse in found)
    ]
    return replace(trained, kept=pack_kept(kept))


def _as_kept(example: Example, labels: Labels) -> Tagged:
    tagged = labels.tag(example)
    if not labels.intents:  # such a model rejects nothing
        return replace(tagged, intent=UNKNOWN_INTENT)
    return replace(tagged, tags=None) if tagged.intent == labels.unrelated else tagged


def _has_slots(parse: Parse, sentence: Tagged, labels: Labels) -> bool:
    tokens = tokenize(parse.text)
    return [(slot.name, slot.role, slot.start, slot.end) for slot in parse.slots] == [
        (labels.slots[slot].name, labels.slots[slot].role, tokens[first].start, tokens[last].end)
        for slot, first, last in sentence.spans
    ]


def _shifted(confidence: float, score: float) -> float:
    """What a confidence becomes if its score rises by so much."""
    gained = confidence * math.exp(score)
    return gained / (gained + 1 - confidence)
