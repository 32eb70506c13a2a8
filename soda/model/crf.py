"""A linear-chain CRF over BIO tags. It has weights only for legal transitions, so no path is ill-formed."""

from typing import Any, NamedTuple

import numpy as np

from soda.framework import keras, tf
from soda.model.weights import quantized_transitions

ILLEGAL = -1e4
# In the sums, no tag falls further behind its token's best than this. Products then stay within float32.
_FLOOR = -30.0


class Chain(NamedTuple):
    """The scores of a path's steps, with ILLEGAL for those that break the BIO scheme."""

    start: tf.Tensor  # [tags]
    between: tf.Tensor  # [tags, tags]: from, to
    end: tf.Tensor  # [tags]


def transition_count(slots: int, shared: bool) -> int:
    return (4 if shared else 2 * slots + 2) * (slots + 2) + 2 * slots


def expand(transitions: tf.Tensor, slots: int, shared: bool) -> Chain:
    """From the flat weights, laid out as the core's soda_transitions. With `shared`, Bs leave alike, as do Is."""
    count, tags = transition_count(slots, shared), 2 * slots + 1
    enter = np.arange(count - 2 * slots).reshape(-1, slots + 2)  # to O, to each B, to the end
    rows = [0, 1, *[2, 3] * slots] if shared else list(range(tags + 1))
    places = np.full((1 + tags, tags + 1), count)  # from the start and each tag, to each tag and the end
    places[:, [0, *range(1, tags, 2), tags]] = enter[rows]
    for slot in range(slots):
        places[[2 + 2 * slot, 3 + 2 * slot], 2 + 2 * slot] = enter.size + 2 * slot + np.arange(2)
    scores = tf.gather(tf.concat([transitions, [ILLEGAL]], 0), places)
    return Chain(scores[0, :-1], scores[1:, :-1], scores[1:, -1])


def _forward_backward(scores: tf.Tensor, lengths: tf.Tensor, chain: Chain) -> tuple[tf.Tensor, ...]:
    """The log partition [B], the marginals [B, T, tags], and two factors [B, T - 1, tags] of the pairs' marginals.

    It works on weights, which are exp(score), scaled at each step, so that a step is one matrix product.
    Both directions share one loop.
    """
    mask = tf.sequence_mask(lengths, tf.shape(scores)[1], tf.float32)[..., None]  # [B, T, 1]
    best = tf.reduce_max(scores, 2, keepdims=True)
    emitted = tf.exp(tf.maximum(scores - best, _FLOOR))  # [B, T, tags]
    step_weights = tf.exp(chain.between)
    both_ways = tf.stack([step_weights, tf.transpose(step_weights)])
    both_emitted = tf.transpose([emitted, tf.reverse_sequence(emitted, lengths, 1)], (2, 0, 1, 3))  # [T, 2, B, tags]

    def step(arriving: tf.Tensor, emitted_now: tf.Tensor) -> tf.Tensor:
        here = arriving * emitted_now
        return tf.matmul(here / tf.reduce_sum(here, 2, keepdims=True), both_ways)

    first = tf.exp(tf.stack([chain.start, chain.end]))[:, None] * tf.ones_like(both_emitted[0])
    arriving = tf.concat([first[None], tf.scan(step, both_emitted, first)[:-1]], 0)  # [T, 2, B, tags]
    from_start, from_end = tf.unstack(tf.transpose(arriving, (1, 2, 0, 3)), 2)  # [B, T, tags] each
    from_end = tf.reverse_sequence(from_end, lengths, 1)

    forward = from_start * emitted
    totals = tf.reduce_sum(forward, 2, keepdims=True)  # [B, T, 1]
    forward /= totals
    overlap = tf.reduce_sum(forward * from_end, 2, keepdims=True)  # [B, T, 1]
    ending = tf.gather(overlap[..., 0], lengths - 1, batch_dims=1)
    log_partition = tf.reduce_sum((tf.math.log(totals) + best) * mask, (1, 2)) + tf.math.log(ending)
    backward = from_end * tf.math.divide_no_nan(mask, overlap)
    return log_partition, forward * backward, forward[:, :-1], (backward * emitted / totals)[:, 1:]


def marginals(scores: tf.Tensor, lengths: tf.Tensor, chain: Chain) -> tf.Tensor:
    """[B, T, tags]: the probability of each tag at each token, and zeros past a sentence's end."""
    return _forward_backward(scores, lengths, chain)[1]


def log_partition(scores: tf.Tensor, lengths: tf.Tensor, chain: Chain) -> tf.Tensor:
    """[B]: the log of the summed weights of all paths. Its gradient is the marginals: none flows through the loop."""

    @tf.custom_gradient
    def with_gradient(scores: tf.Tensor, start: tf.Tensor, between: tf.Tensor, end: tf.Tensor) -> tuple[tf.Tensor, Any]:
        total, single, leaving, entering = _forward_backward(scores, lengths, Chain(start, between, end))

        def gradient(upstream: tf.Tensor) -> tuple[tf.Tensor, ...]:
            weights, flat = upstream[:, None, None], (-1, scores.shape[2])
            of_scores = single * weights
            pairs = tf.matmul(tf.reshape(leaving * weights, flat), tf.reshape(entering, flat), transpose_a=True)
            last = tf.gather(of_scores, lengths - 1, batch_dims=1)
            return of_scores, tf.reduce_sum(of_scores[:, 0], 0), pairs * tf.exp(between), tf.reduce_sum(last, 0)

        return total, gradient

    return with_gradient(scores, *chain)


def path_score(scores: tf.Tensor, lengths: tf.Tensor, chain: Chain, tags: tf.Tensor) -> tf.Tensor:
    """[B], for `tags` [B, T]."""
    mask = tf.sequence_mask(lengths, tf.shape(scores)[1], tf.float32)
    count = scores.shape[2]
    emitted = tf.reduce_sum(scores * tf.one_hot(tags, count), 2)
    between = tf.gather(tf.reshape(chain.between, [-1]), tags[:, :-1] * count + tags[:, 1:])
    ends = tf.gather(chain.start, tags[:, 0]) + tf.gather(chain.end, tf.gather(tags, lengths - 1, batch_dims=1))
    return tf.reduce_sum(emitted * mask, 1) + tf.reduce_sum(between * mask[:, 1:], 1) + ends


def best_path(scores: tf.Tensor, lengths: tf.Tensor, chain: Chain) -> tf.Tensor:
    """[B, T] of tags, by Viterbi, for graphs that must decode without the core."""
    scores = tf.transpose(scores, (1, 0, 2))  # [T, B, tags]
    steps = tf.range(tf.shape(scores)[0])

    def arrive(before: tf.Tensor, t: tf.Tensor) -> tf.Tensor:
        return scores[t] + tf.where(t > 0, tf.reduce_max(before[:, :, None] + chain.between, 1), chain.start)

    lattice = tf.scan(arrive, steps, scores[0])

    def choose(after: tf.Tensor, t: tf.Tensor) -> tf.Tensor:
        onward = tf.where((t + 1 < lengths)[:, None], tf.gather(tf.transpose(chain.between), after), chain.end)
        return tf.argmax(lattice[t] + onward, 1, tf.int32)

    return tf.transpose(tf.scan(choose, steps, tf.zeros_like(lengths), reverse=True))


class CRF(keras.layers.Layer):
    """`form` is "full", "shared", or "none": a softmax for each token, still decoded along legal paths only.

    Decoding is the core's job. It takes the weights from `quantized`.
    """

    def __init__(self, slots: int, form: str = "full", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.slots, self.form, self.shared = slots, form, form != "full"
        shape = (transition_count(slots, self.shared),)
        self.transitions = self.add_weight(
            name="transitions", shape=shape, initializer="zeros", trainable=form != "none"
        )
        self.built = True

    def chain(self) -> Chain:
        return expand(tf.convert_to_tensor(self.transitions), self.slots, self.shared)

    def call(self, scores: tf.Tensor, lengths: tf.Tensor, tags: tf.Tensor) -> tf.Tensor:
        """[B]: the negative log likelihood of `tags` [B, T], given `scores` [B, T, tags] and `lengths` [B] > 0."""
        if self.form == "none":
            mask = tf.sequence_mask(lengths, tf.shape(scores)[1], tf.float32)
            return tf.reduce_sum(tf.nn.sparse_softmax_cross_entropy_with_logits(tags, scores) * mask, 1)
        chain = self.chain()
        return log_partition(scores, lengths, chain) - path_score(scores, lengths, chain, tags)

    def quantized(self) -> tuple[bytes, float]:
        """The transitions as int8, and their scale."""
        return quantized_transitions(self.transitions.numpy())
