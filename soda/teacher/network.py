"""AWTE-BERT: a BERT encoder, attention over each word's wordpieces, an intent decoder and a slot decoder."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from soda.data.tags import Labels
from soda.framework import keras, tf
from soda.model.crf import CRF, ILLEGAL
from soda.teacher.settings import TeacherSettings
from soda.teacher.wordpieces import Pieces
from soda.training.batches import padded


class Batch(NamedTuple):
    """The fields of `Pieces`, padded with zeros. All are int32."""

    ids: Any  # [B, P]
    piece_counts: Any  # [B]
    starts: Any  # [B, T]
    ends: Any  # [B, T]
    inside: Any  # [B, T]
    lengths: Any  # [B], in words

    @classmethod
    def of(cls, sentences: Sequence[Pieces]) -> "Batch":
        counts = np.array([len(each.ids) for each in sentences], np.int32)
        lengths = np.array([len(each.starts) for each in sentences], np.int32)
        return cls(
            padded([each.ids for each in sentences], counts.max()),
            counts,
            padded([each.starts for each in sentences], lengths.max()),
            padded([each.ends for each in sentences], lengths.max()),
            padded([each.inside for each in sentences], lengths.max()),
            lengths,
        )


BATCH_SIGNATURE = Batch(*(tf.TensorSpec((None,) * rank, tf.int32) for rank in (2, 1, 2, 2, 2, 1)))


class AwteBert(keras.layers.Layer):
    def __init__(self, backbone: Any, labels: Labels, settings: TeacherSettings, seed: int) -> None:
        super().__init__(name="awte_bert")
        self.backbone, self.settings, self.has_intents = backbone, settings, bool(labels.intents)
        # Tuning moves only the pieces that the data has, away from their unseen neighbours, and would double
        # the optimizer's work. The pooler is not used.
        backbone.token_embedding.trainable = backbone.pooled_dense.trainable = False
        width, seeds = backbone.hidden_dim, iter(np.random.default_rng(seed).integers(1 << 30, size=4).tolist())

        def weight(name: str, *shape: int, trainable: bool = True) -> Any:
            initializer = keras.initializers.RandomNormal(stddev=0.02, seed=next(seeds, 0)) if shape[1:] else "zeros"
            return self.add_weight(name=name, shape=shape, initializer=initializer, trainable=trainable)

        attends = settings.wordpiece_attention
        self.attention_kernel = weight("attention_kernel", width, width, trainable=attends)
        self.attention_query = weight("attention_query", width, 1, trainable=attends)
        self.slot_kernel = weight("slot_kernel", width, labels.tag_count)
        self.slot_bias = weight("slot_bias", labels.tag_count)
        # Words that share a piece have one state. This tells the first from the rest.
        self.inside_bias = weight("inside_bias", labels.tag_count)
        # No runtime takes a tensor of width 0 well, so a model without intents has one score that is not read.
        self.intent_kernel = weight("intent_kernel", width, max(len(labels.intents), 1))
        self.intent_bias = weight("intent_bias", max(len(labels.intents), 1))
        self.feature_kernel = self.add_weight(
            name="feature_kernel",
            shape=(width, labels.tag_count),
            initializer="zeros",
            trainable=settings.intent_feature and self.has_intents,
        )
        self.dropout = keras.layers.Dropout(settings.dropout)
        self.crf = CRF(len(labels.slots), "full" if settings.crf else "none", name="crf")
        self.built = True

    def encode(self, ids: tf.Tensor, piece_counts: tf.Tensor, training: bool = False) -> tf.Tensor:
        """[B, P, width]: the encoder's last states."""
        mask = tf.sequence_mask(piece_counts, tf.shape(ids)[1], tf.int32)
        inputs = {"token_ids": tf.convert_to_tensor(ids), "segment_ids": tf.zeros_like(ids), "padding_mask": mask}
        return self.backbone(inputs, training=training)["sequence_output"]

    def call(self, batch: Batch, training: bool = False) -> tuple[tf.Tensor, tf.Tensor]:
        """The tag scores [B, T, tags] and the intent scores [B, intents]."""
        states = self.dropout(self.encode(batch.ids, batch.piece_counts, training), training=training)  # [B, P, width]
        sentence = states[:, 0]  # [B, width]: the state of [CLS]
        if self.settings.wordpiece_attention:
            energies = tf.tanh(states @ self.attention_kernel) @ self.attention_query  # [B, P, 1]
            places = tf.range(tf.shape(states)[1])
            own = (batch.starts[..., None] <= places) & (places < batch.ends[..., None])  # [B, T, P]
            words = tf.nn.softmax(tf.where(own, tf.transpose(energies, (0, 2, 1)), ILLEGAL)) @ states  # [B, T, width]
        else:
            words = tf.gather(states, batch.starts, batch_dims=1)
        tag_scores = words @ self.slot_kernel + (sentence @ self.feature_kernel + self.slot_bias)[:, None]
        tag_scores += tf.cast(batch.inside[..., None], tf.float32) * self.inside_bias
        return tag_scores, sentence @ self.intent_kernel + self.intent_bias
