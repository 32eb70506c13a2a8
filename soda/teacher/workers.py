"""Where training runs: on the processor, on this machine's GPUs, or on the workers that TF_CONFIG lists."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from soda.errors import SettingError, SodaError
from soda.framework import silenced, tf

_EXAMPLE = '{"cluster": {"worker": ["one:2222", "two:2222"]}, "task": {"type": "worker", "index": 0}}'


def _names_a_cluster(config: str) -> bool:
    """As to TensorFlow, whose default is `{}`, a TF_CONFIG without a cluster means one machine."""
    try:
        return bool(json.loads(config.strip() or "{}").get("cluster"))
    except (ValueError, AttributeError):
        return True  # joining it says what is wrong


class Workers:
    """Make it before TensorFlow has run anything. Only the chief touches the teacher folder."""

    def __init__(self) -> None:
        self.is_chief, self.count = True, 1
        if _names_a_cluster(os.environ.get("TF_CONFIG", "")):
            self._join(os.environ["TF_CONFIG"])
        elif len(tf.config.list_physical_devices("GPU")) > 1:
            self.strategy = tf.distribute.MirroredStrategy()
        else:
            self.strategy = tf.distribute.get_strategy()  # which puts the work on a GPU, if there is one

    def __str__(self) -> str:
        gpus = len(tf.config.list_physical_devices("GPU"))
        here = {0: "the processor", 1: "1 GPU"}.get(gpus, f"{gpus} GPUs")
        return here if self.count == 1 else f"{self.count} workers, with {here} here"

    def take_from_chief(self, variables: Sequence[Any]) -> None:
        """Gives the float `variables` the chief's values, so that workers need no disk in common."""

        def copy() -> None:
            context = tf.distribute.get_replica_context()
            first = tf.equal(context.replica_id_in_sync_group, 0)
            values = [tf.where(first, variable, tf.zeros_like(variable)) for variable in variables]
            for variable, value in zip(variables, context.all_reduce("SUM", values), strict=True):
                variable.assign(value)

        if self.count > 1:
            self.strategy.run(tf.function(copy, autograph=False))

    def collect(self, value: int) -> list[int]:
        """Every worker's `value`, which has at most 63 bits."""
        if self.count == 1:
            return [value]
        own = self.strategy.run(lambda: tf.constant([value], tf.int64))
        return list(map(int, self.strategy.gather(own, 0).numpy()))

    @contextmanager
    def together(self) -> Iterator[None]:
        """Wraps the work that needs every worker."""
        try:
            yield
        except tf.errors.ResourceExhaustedError as error:
            raise SettingError("The memory ran out. Try a smaller batch, as in --set batch_size=4.") from error
        except tf.errors.OpError as error:
            if self.count == 1:
                raise
            raise SodaError("Another worker has stopped. Start them all again, with --resume.") from error

    def _join(self, config: str) -> None:
        try:
            fields = json.loads(config)
            cluster, role, index = fields["cluster"], fields["task"]["type"], int(fields["task"]["index"])
            if set(cluster) - {"chief", "worker"} or not 0 <= index < len(cluster[role]):
                raise ValueError("its task must be one of its cluster, which has only workers and a chief")
            self.is_chief = index == 0 and role == ("chief" if "chief" in cluster else "worker")
            self.count = sum(map(len, cluster.values()))
            with silenced():
                self.strategy = tf.distribute.MultiWorkerMirroredStrategy()
        except (ValueError, KeyError, TypeError, tf.errors.OpError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else str(error).splitlines()[0]
            raise SettingError(f"TF_CONFIG cannot be used: {cause}. Unset it, or write it like {_EXAMPLE}.") from error
