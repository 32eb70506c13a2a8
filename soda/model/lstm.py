"""One direction of an LSTM. One fused kernel for the whole sentence is several times faster on a CPU than Keras's loop.

T is the tokens, B the batch and U the units. The kernel [inputs + U, 4 * U] and the bias [4 * U] have the input,
candidate, forget and output gates, in that order.
"""

from typing import Any

from soda.framework import tf


def lstm(values: tf.Tensor, kernel: tf.Tensor, bias: tf.Tensor) -> tf.Tensor:
    """From [T, B, inputs] to [T, B, U], with TensorFlow's own gradient."""
    return _fused(values, kernel, bias).h


@tf.custom_gradient
def quick_lstm(values: tf.Tensor, kernel: tf.Tensor, bias: tf.Tensor) -> tuple[tf.Tensor, Any]:
    """The same, but for the gradient's rounding. TensorFlow's makes all its products token by token, which is slow."""
    run = _fused(values, kernel, bias)

    def gradient(of_states: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
        size, gates = kernel.shape
        inputs = size - gates // 4
        of_gates = tf.reshape(_of_gates(run, of_states, tf.transpose(kernel[inputs:])), (-1, gates))  # [T * B, 4 * U]
        read = tf.reshape(tf.concat([values, _before(run.h)], 2), (-1, size))
        of_values = tf.reshape(tf.matmul(of_gates, kernel[:inputs], transpose_b=True), tf.shape(values))
        return of_values, tf.matmul(read, of_gates, transpose_a=True), tf.reduce_sum(of_gates, 0)

    return run.h, gradient


def _fused(values: tf.Tensor, kernel: tf.Tensor, bias: tf.Tensor) -> Any:
    units = bias.shape[0] // 4
    zeros, no_peephole = tf.zeros((tf.shape(values)[1], units)), tf.zeros(units)
    # BlockLSTMV2 takes the gates in a model's order, but TensorFlow gives it the gradient of this one, which does not.
    return tf.raw_ops.BlockLSTM(
        seq_len_max=tf.shape(values, tf.int64)[0],
        x=values,
        cs_prev=zeros,
        h_prev=zeros,
        w=kernel,
        wci=no_peephole,
        wcf=no_peephole,
        wco=no_peephole,
        b=bias,
        forget_bias=0.0,
        cell_clip=-1.0,
    )


def _of_gates(run: Any, of_states: tf.Tensor, to_state: tf.Tensor) -> tf.Tensor:
    """[T, B, 4 * U]: the gradient of the gates before their sigmoid or tanh. `to_state` is [4 * U, U]."""
    entry, candidate, forget, output, squashed_cell = run.i, run.ci, run.f, run.o, run.co  # [T, B, U] each
    sigmoid, tanh = tf.raw_ops.SigmoidGrad, tf.raw_ops.TanhGrad
    # How the cell follows each of the first three gates, and the state the last.
    slopes = [
        sigmoid(y=entry, dy=candidate),
        tanh(y=candidate, dy=entry),
        sigmoid(y=forget, dy=_before(run.cs)),
        sigmoid(y=output, dy=squashed_cell),
    ]

    def back(after: tuple[tf.Tensor, tf.Tensor], token: tuple[tf.Tensor, ...]) -> tuple[tf.Tensor, tf.Tensor]:
        of_next_gates, through_next_cell = after
        of_output, gate_slopes, cell_slope, kept = token
        of_state = of_output + tf.matmul(of_next_gates, to_state)
        of_cell = of_state * cell_slope + through_next_cell
        return gate_slopes * tf.concat([of_cell, of_cell, of_cell, of_state], 1), of_cell * kept

    tokens = of_states, tf.concat(slopes, 2), tanh(y=squashed_cell, dy=output), forget
    return tf.scan(back, tokens, (tf.zeros_like(tokens[1][0]), tf.zeros_like(forget[0])), reverse=True)[0]


def _before(values: tf.Tensor) -> tf.Tensor:
    """[T, B, U]: each token gets the values of the one before it, and the first gets zeros."""
    return tf.concat([tf.zeros_like(values[:1]), values[:-1]], 0)
