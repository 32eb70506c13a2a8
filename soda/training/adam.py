"""Adam, on TensorFlow's fused kernel: Keras's optimizer would take longer than a small network's gradient."""

from collections.abc import Mapping
from typing import Any

from soda.framework import tf

_BETAS = 0.9, 0.99


class Adam:
    def __init__(self, weights: Mapping[str, tf.Variable], weight_decay: float = 0.0, epsilon: float = 1e-7) -> None:
        """The weight decay is AdamW's, for the weights whose names end in "kernel"."""
        self._weights, self._weight_decay, self._epsilon = weights, weight_decay, epsilon
        self.moments = {
            f"{moment}/{name}": tf.Variable(tf.zeros(weight.shape))
            for name, weight in weights.items()
            for moment in ("mean", "variance")
        }

    def update(self, name: str, gradient: tf.Tensor, rate: Any, step: tf.Tensor) -> None:
        """`step` is a float that counts from 1."""
        weight = self._weights[name]
        if self._weight_decay and name.endswith("kernel"):
            weight.assign_sub(weight * (rate * self._weight_decay), read_value=False)
        tf.raw_ops.ResourceApplyAdam(
            var=weight.handle,
            m=self.moments[f"mean/{name}"].handle,
            v=self.moments[f"variance/{name}"].handle,
            beta1_power=_BETAS[0] ** step,
            beta2_power=_BETAS[1] ** step,
            lr=rate,
            beta1=_BETAS[0],
            beta2=_BETAS[1],
            epsilon=self._epsilon,
            grad=gradient,
        )


class Variables:
    """Saves and restores all that a step changes. A learner sets `variables`."""

    variables: Mapping[str, tf.Variable]

    def state(self) -> dict[str, Any]:
        return {name: variable.numpy() for name, variable in self.variables.items()}

    def restore(self, state: Mapping[str, Any]) -> None:
        for name, variable in self.variables.items():
            variable.assign(state[name])
