"""Makes soda/features/word_bits.npz from openly licensed pretrained models, which it downloads.

python -m tools.word_bits

A word's vector joins BERT's input embedding, MiniLM's reading of the word alone, and how often the word has a capital.
It is coded in stages of 32 bits, each for what the earlier ones left, so any first part of a code is a code itself.
"""

from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tqdm import trange

from soda.features.word_bits import FILE
from soda.offline_onnxruntime import onnxruntime

STAGES, STAGE_BITS = 6, 32
FIRST_PIECE, LAST_PIECE = 101, 102  # [CLS] and [SEP]


def vocabulary(model: str) -> dict[str, int]:
    """Its order is roughly that of frequency."""
    with open(hf_hub_download(model, "vocab.txt"), encoding="utf-8") as file:  # noqa: PTH123
        return {line.removesuffix("\n"): row for row, line in enumerate(file)}


def unit_centred(vectors: Any) -> Any:
    vectors = vectors - vectors.mean(0)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def embeddings(rows: list[int]) -> Any:
    with safe_open(hf_hub_download("google-bert/bert-base-uncased", "model.safetensors"), "np") as file:
        return file.get_tensor("bert.embeddings.word_embeddings.weight")[rows]


def readings(rows: list[int]) -> Any:
    """MiniLM shares BERT's vocabulary."""
    session = onnxruntime.InferenceSession(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"))
    found = []
    for start in trange(0, len(rows), 256, desc="Reading words", disable=None):
        ids = np.array([[FIRST_PIECE, row, LAST_PIECE] for row in rows[start : start + 256]])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        found.append(session.run(None, inputs)[0].mean(1))
    return np.concatenate(found)


def capitals(words: list[str]) -> Any:
    """[words, 1]: near 1 for a name, and near -1 for a word that is seldom written with a capital."""
    cased = vocabulary("google-bert/bert-base-cased")
    ranks = np.array([[cased.get(form, 2 * len(cased)) for form in (word, word.capitalize())] for word in words])
    return np.tanh(np.log(ranks[:, :1] / ranks[:, 1:]))


def signs_of(vectors: Any, rng: np.random.Generator) -> Any:
    """[words, STAGE_BITS] of ±1, by iterative quantization: the main components, turned to lie near the corners."""
    reduced = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -STAGE_BITS:]
    turn = np.linalg.qr(rng.normal(size=(STAGE_BITS, STAGE_BITS)))[0]
    for _ in range(50):
        left, _, right = np.linalg.svd(reduced.T @ np.sign(reduced @ turn))
        turn = left @ right
    return np.where(reduced @ turn > 0, 1, -1).astype(np.float32)


def main() -> None:
    pieces = vocabulary("google-bert/bert-base-uncased")
    words = [piece for piece in pieces if piece.isascii() and (piece.isalpha() or piece.isdigit())]
    rows, rng = [pieces[word] for word in words], np.random.default_rng(0)
    vectors = np.hstack([unit_centred(embeddings(rows)), 0.8 * unit_centred(readings(rows)), 0.3 * capitals(words)])
    left_over, stages = (vectors - vectors.mean(0)).astype(np.float32), []
    for _ in trange(STAGES, desc="Coding", disable=None):
        stages.append(signs := signs_of(left_over, rng))
        left_over -= signs @ np.linalg.solve(signs.T @ signs, signs.T @ left_over)
    codes = np.packbits(np.hstack(stages) > 0, axis=1, bitorder="little")
    np.savez_compressed(FILE, words=np.frombuffer(" ".join(words).encode(), np.uint8), codes=codes)
    print(f"{FILE}: {len(words):,} words of {STAGES * STAGE_BITS} bits")


if __name__ == "__main__":
    main()
