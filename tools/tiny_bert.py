"""A BERT of two small layers with random weights, in Hugging Face's layout, and a little data for it to learn."""

import json
import string
from itertools import product

import numpy as np
from safetensors.numpy import save_file

WIDTH, POSITIONS = 32, 48
_WORDS = "fly to from play by weather in what is the me some please oslo rome paris jazz th ##ir ##tie ##th"
VOCABULARY = [
    "[PAD]",
    "[UNK]",
    "[CLS]",
    "[SEP]",
    "[MASK]",
    *_WORDS.split(),
    "##pm",
    "b52",
    "я",
    "我",
    *(string.ascii_lowercase + string.digits + string.punctuation),
    *(f"##{each}" for each in string.ascii_lowercase + string.digits),
]
CITIES = ["Oslo", "Rome", "Paris", "Lyon", "New York"]


def write_encoder(folder, **config):
    rng = np.random.default_rng(0)
    shapes = {
        "embeddings.word_embeddings": (len(VOCABULARY), WIDTH),
        "embeddings.position_embeddings": (POSITIONS, WIDTH),
        "embeddings.token_type_embeddings": (2, WIDTH),
    }
    dense, norms = {"pooler.dense": (WIDTH, WIDTH)}, ["embeddings.LayerNorm"]
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        square = ("self.query", "self.key", "self.value", "output.dense")
        dense |= {f"{layer}.attention.{part}": (WIDTH, WIDTH) for part in square}
        dense |= {f"{layer}.intermediate.dense": (2 * WIDTH, WIDTH), f"{layer}.output.dense": (WIDTH, 2 * WIDTH)}
        norms += [f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
    weights = {f"{name}.weight": rng.normal(0, 0.1, shape) for name, shape in (shapes | dense).items()}
    weights |= {f"{name}.bias": rng.normal(0, 0.02, shape[0]) for name, shape in dense.items()}
    weights |= {
        f"{name}.{part}": rng.normal(mean, 0.02, WIDTH) for name in norms for part, mean in [("weight", 1), ("bias", 0)]
    }
    folder.mkdir(parents=True)
    save_file({name: value.astype(np.float32) for name, value in weights.items()}, folder / "model.safetensors")
    (folder / "vocab.txt").write_text("\n".join(VOCABULARY) + "\n", "utf-8")
    sizes = {"vocab_size": len(VOCABULARY), "hidden_size": WIDTH, "intermediate_size": 2 * WIDTH}
    sizes |= {"num_hidden_layers": 2, "num_attention_heads": 2, "max_position_embeddings": POSITIONS}
    (folder / "config.json").write_text(json.dumps({"model_type": "bert", **sizes, **config}))
    return folder


def row(intent, template, **slots):
    text = template.format(**slots)
    spans = [
        {"name": name, "start": text.index(value), "end": text.index(value) + len(value)}
        for name, value in slots.items()
    ]
    return {"text": text, "intent": intent, "slots": spans}


def write_data(path):
    rows = [row("fly", "fly from {origin} to {city}", origin=a, city=b) for a, b in product(CITIES, CITIES) if a != b]
    for city in CITIES:
        rows += [row("weather", each, city=city) for each in ("weather in {city}", "what is the weather in {city}")]
    for genre in ("jazz", "folk", "soul"):
        rows += [
            row("play", each, genre=genre) for each in ("play {genre}", "play me some {genre}", "play {genre} please")
        ]
    path.write_text("".join(json.dumps(each) + "\n" for each in rows))
    return path


def train_arguments(encoder, data, folder, *more):
    return ["teacher", "train", str(data), "--encoder", str(encoder), "-o", str(folder), "--epochs", "60", *more]
