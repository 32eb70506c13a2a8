"""The classical peer: CRFsuite for slots and logistic regression for intents."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pycrfsuite
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union

from soda.data.example import Example
from soda.data.tags import Labels
from soda.evaluation import metrics
from soda.features.tokens import tokenize
from soda.runtime.results import Parse, RankedIntent, Slot


def fit(train: Sequence[Example], file: Path) -> tuple[Labels, Any]:
    """Writes the slots' model to `file`. Gives its labels, and the intents' classifier."""
    labels = Labels.of(train, {})
    grams = TfidfVectorizer(ngram_range=(1, 2)), TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4))
    classifier = make_pipeline(make_union(*grams), LogisticRegression(C=30, max_iter=300))
    classifier.fit([each.text for each in train], [each.intent for each in train])
    trainer = pycrfsuite.Trainer(params={"c1": 0.02, "c2": 0.05, "max_iterations": 60}, verbose=False)
    for sentence in labels.tag_all(train):
        trainer.append(features(sentence.words), list(map(str, sentence.tags or ())))
    trainer.train(str(file))
    return labels, classifier


def open_tagger(file: Path) -> Any:
    tagger = pycrfsuite.Tagger()
    tagger.open(str(file))
    return tagger


def parse(text: str, intent: str, tagger: Any, labels: Labels) -> Parse:
    return Parse(text, intent, 1, False, (RankedIntent(intent, 1),), _slots(text, tagger, labels))


def measure(train: Sequence[Example], test: Sequence[Example]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "slots.crfsuite")
        labels, classifier = fit(train, file)
        size, tagger, texts = file.stat().st_size, open_tagger(file), [each.text for each in test]
        parses = [parse(*each, tagger, labels) for each in zip(texts, classifier.predict(texts), strict=True)]
    scores = metrics.score(test, parses).to_dict()
    # The classifier is counted as float32 weights, without its vocabulary.
    return {"bytes": size + 4 * classifier[-1].coef_.size, **{name: scores[name] for name in metrics.HEADLINE}}


def features(words: list[str]) -> list[list[str]]:
    padded = ["^", "^", *words, "$", "$"]
    return [
        [
            *(f"{shift}={padded[at + shift]}" for shift in range(-2, 3)),
            f"before={padded[at - 1]} {word}",
            f"after={word} {padded[at + 1]}",
            f"digits={word.isdigit()}",
            f"head={word[:3]}",
            f"tail={word[-3:]}",
            f"end={word[-2:]}",
        ]
        for at, word in enumerate(words, 2)
    ]


def _slots(text: str, tagger: Any, labels: Labels) -> tuple[Slot, ...]:
    tokens = tokenize(text)
    spans: list[list[int]] = []  # slot, start, end
    before = 0
    for token, tag in zip(tokens, map(int, tagger.tag(features([each.word for each in tokens]))), strict=True):
        if tag and tag % 2 == 0 and before in (tag - 1, tag):
            spans[-1][2] = token.end
        elif tag:
            spans.append([(tag - 1) // 2, token.start, token.end])
        before = tag
    return tuple(
        Slot(labels.slots[slot].name, labels.slots[slot].role, text[start:end], text[start:end], None, start, end, 1)
        for slot, start, end in spans
    )
