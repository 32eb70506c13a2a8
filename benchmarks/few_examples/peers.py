"""What a developer would use instead for intents: TF-IDF with a linear SVM, or MiniLM with logistic regression."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, Normalizer
from sklearn.svm import LinearSVC

from benchmarks.corpora import WORK
from soda.pretraining.readings import readings_of
from soda.pretraining.sentence_model import SentenceModel
from soda.pretraining.settings import ENGLISH_TEACHER


def tf_idf() -> Any:
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    return make_pipeline(make_union(words, characters), LinearSVC(random_state=0))


def minilm() -> Any:
    """As int8, which is 23 MB."""
    return make_pipeline(FunctionTransformer(_meanings), Normalizer(), LogisticRegression(C=100, max_iter=500))


def _meanings(texts: Sequence[str]) -> Any:
    folder = WORK / "minilm"
    folder.mkdir(parents=True, exist_ok=True)
    return np.concatenate([chunk.meanings for chunk in readings_of(texts, _teacher(), folder)]).astype(np.float32)


@cache
def _teacher() -> SentenceModel:
    return SentenceModel(ENGLISH_TEACHER)


PEERS = {"tf-idf": tf_idf, "minilm": minilm}
