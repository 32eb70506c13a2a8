"""Writes a SavedModel that takes strings, through SoDA's TensorFlow ops."""

import errno
import os
from pathlib import Path

from soda.data.tags import UNKNOWN_INTENT
from soda.export.keeping import kept_sentences
from soda.features import op
from soda.framework import silenced, tf
from soda.model import crf
from soda.model.encoder import INT8_ONE, Features
from soda.training.trained import Trained

_KEPT_DOUBT, _KEPT_BONUS = 2.0**-20, 1000.0  # as in the core's kept_labels.c


def write(trained: Trained, folder: Path) -> int:
    """Fills the empty `folder`, and gives its size in bytes."""
    module = tf.Module()
    module.weights = [weight.value for weight in trained.network.weights]
    signature = [tf.TensorSpec((None,), tf.string, "text")]
    module.parse = tf.function(lambda text: _parse(trained, text), input_signature=signature, autograph=False)
    try:
        with silenced():
            tf.saved_model.save(module, str(folder), signatures=module.parse)
    except (tf.errors.OpError, FileNotFoundError) as error:  # it raises the second for some of the first
        raise _as_system_error(error) from error
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def _as_system_error(error: Exception) -> OSError:
    """TensorFlow quotes the system's words for a failed write, amid lines about its own graph."""
    for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EACCES, errno.EROFS):
        if os.strerror(code) in str(error):
            return OSError(code, os.strerror(code))
    return OSError(errno.EIO, f"TensorFlow could not write this ({' '.join(str(error).split())})")


def _parse(trained: Trained, text: tf.Tensor) -> dict[str, tf.Tensor]:
    """For [N] sentences. Past a sentence's length, tags are empty and the rest is padding."""
    settings, labels, calibration = trained.settings, trained.labels, trained.calibration
    words, offsets = op.tokenize(text)
    lengths = tf.cast(words.row_lengths(), tf.int32)
    # The network needs a token in every sentence, so row 0 stands in where there is none.
    flat = tf.concat([["a"], words.flat_values], 0)
    rows = tf.pad(words.with_flat_values(tf.range(1, tf.size(flat))).to_tensor(), [(0, 0), (0, 1)])  # [N, T + 1]
    encoded = op.project(flat, settings.projection_bits, settings.character_width, trained.word_table, INT8_ONE)
    tag_scores, intent_scores = trained.network(Features(*encoded, rows, tf.maximum(lengths, 1)))
    if trained.exact_words:
        intent_scores += op.exact_word_scores(text, len(labels.intents), trained.exact_words)

    with_none = tf.pad(intent_scores, [(0, 0), (0, 1)], constant_values=calibration.none_score)
    confidences = tf.nn.softmax(with_none / calibration.intent_temperature)[:, :-1]  # [N, intents]
    if trained.kept:
        confidences, tag_scores = _with_kept_labels(trained, words, confidences, tag_scores)
    intent, allowed = tf.fill(tf.shape(lengths), ""), tf.ones((1, labels.tag_count), tf.bool)
    if labels.intents:
        best = tf.argmax(confidences, 1)
        accepted = (tf.reduce_max(confidences, 1) >= calibration.threshold) & (lengths > 0)
        intent = tf.where(accepted, tf.gather(labels.intents, best), "")
        if settings.confined:
            allowed = tf.gather(labels.allowed_tags, best)
    path = crf.best_path(tf.where(allowed[:, None], tag_scores, crf.ILLEGAL), lengths, trained.network.crf.chain())
    names = ["O", *(f"{edge}-{slot}" for slot in labels.slots for edge in "BI")]
    tags = tf.where(tf.sequence_mask(lengths, tf.shape(path)[1]), tf.gather(names, path), "")
    return {
        "intent": intent,
        "intent_confidences": confidences,
        "lengths": lengths,
        "offsets": offsets.to_tensor(),
        "tags": tags[:, :-1],
    }


def _with_kept_labels(
    trained: Trained, words: tf.RaggedTensor, confidences: tf.Tensor, tag_scores: tf.Tensor
) -> tuple[tf.Tensor, tf.Tensor]:
    """The confidences [N, intents] and the tag scores [N, T, tags], in which the model's K kept sentences prevail."""
    kept, labels = kept_sentences(trained), trained.labels
    # By their hashes, as no export holds the user's sentences.
    with tf.init_scope():
        wordings = tf.strings.to_hash_bucket_fast([" ".join(each.words) for each in kept], 2**62).numpy()
    given = tf.strings.to_hash_bucket_fast(tf.strings.reduce_join(words, 1, separator=" "), 2**62)
    is_same = given[:, None] == wordings  # [N, K]
    rows = tf.where(tf.reduce_any(is_same, 1), tf.argmax(is_same, 1), len(kept))  # [N]; row K has no labels
    intents = tf.gather([*(each.intent for each in kept), UNKNOWN_INTENT], rows)
    labelled = tf.maximum(tf.one_hot(intents, len(labels.intents)), confidences * _KEPT_DOUBT)
    tags = tf.gather(tf.ragged.constant([*(each.tags or [] for each in kept), []], tf.int32, ragged_rank=1), rows)
    bonus = _KEPT_BONUS * tf.one_hot(tags.to_tensor(-1, shape=tf.shape(tag_scores)[:2]), labels.tag_count)
    return tf.where(intents[:, None] == UNKNOWN_INTENT, confidences, labelled), tag_scores + bonus
