"""Writes tests/model/crf_oracle.json: what tensorflow-addons makes of some seeded CRFs.

It does not import under Keras 3, so it needs an environment of its own:

python3.11 -m venv build/addons && build/addons/bin/pip install tensorflow-cpu==2.15.1 tensorflow-addons==0.23.0
build/addons/bin/python tools/crf_oracle.py
"""

import json
from pathlib import Path

import numpy as np
import tensorflow as tf
from tensorflow_addons.text import crf

TARGET = Path(__file__).parent.parent / "tests" / "model" / "crf_oracle.json"


def case(rng: np.random.Generator, tokens: int, tags: int) -> dict[str, object]:
    scores, between = rng.normal(0, 2, (tokens, tags)).round(2), rng.normal(0, 1, (tags, tags)).round(2)
    path = rng.integers(tags, size=tokens)
    inputs, transitions = tf.constant(scores[None], tf.float32), tf.constant(between, tf.float32)
    lengths = tf.constant([tokens])
    likelihood, _ = crf.crf_log_likelihood(inputs, tf.constant(path[None], tf.int32), lengths, transitions)
    return {
        "scores": scores.tolist(),
        "between": between.tolist(),
        "path": path.tolist(),
        "log_likelihood": float(likelihood[0]),
        "best_path": crf.crf_decode(inputs, transitions, lengths)[0][0].numpy().tolist(),
    }


if __name__ == "__main__":
    generator = np.random.default_rng(0)
    cases = [json.dumps(case(generator, *shape)) for shape in [(1, 3), (2, 5), (7, 5), (12, 9), (40, 7)]]
    TARGET.write_text("[\n" + ",\n".join(cases) + "\n]\n", encoding="utf-8")
