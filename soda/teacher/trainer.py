"""From a data set and a pretrained encoder to a calibrated teacher in a folder."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path

from soda.core import _native
from soda.data.dataset import Dataset, is_unrelated
from soda.data.tags import Labels
from soda.errors import DataError, SettingError
from soda.features.tokens import tokenize
from soda.framework import tf
from soda.runtime.manifest import NEVER, Manifest, Transitions
from soda.teacher.backend import TeacherBackend
from soda.teacher.encoder import Encoder
from soda.teacher.folder import CHECKPOINT, TEACHER
from soda.teacher.graph import write_graph
from soda.teacher.learner import TeacherLearner
from soda.teacher.network import AwteBert
from soda.teacher.sentences import TeacherSentences, read_examples
from soda.teacher.settings import TeacherSettings
from soda.teacher.trained import write_teacher
from soda.teacher.workers import Workers
from soda.training.calibration import HeldOut, calibrate, headline
from soda.training.checkpoint import Checkpoint
from soda.training.folder import claim
from soda.training.loop import Position, Run
from soda.training.plan import ENOUGH_TO_CALIBRATE, plan
from soda.training.progress import Progress
from soda.training.recipe import Recipe

_WARM_UP = 0.1
_BFLOAT16 = "auto_mixed_precision_onednn_bfloat16"


@dataclass(frozen=True)
class TeacherJob:
    dataset: Dataset
    encoder: Encoder
    settings: TeacherSettings
    seed: int = 0
    quiet: bool = False


def train_teacher(job: TeacherJob, folder: Path, *, resume: bool = False) -> dict[str, float] | None:
    """Gives the headline scores on any held-out sentences, or None on a worker that is not the chief.

    An earlier teacher stays until the new one is whole.
    """
    workers = Workers()
    tf.config.experimental.enable_op_determinism()
    with claim(folder, (TEACHER, CHECKPOINT)) if workers.is_chief else nullcontext():
        trainer = _Trainer(job, workers)
        checkpoint = Checkpoint(folder / CHECKPOINT, trainer.digest, trainer.learner)
        at = checkpoint.resume() if workers.is_chief and resume and checkpoint.path.exists() else Position()
        with workers.together(), _in_bfloat16() if job.settings.bfloat16 else nullcontext():
            trainer.fit(trainer.meet(at), checkpoint.save_if_due if workers.is_chief else lambda _: None)
        if not workers.is_chief:
            return None
        scores = trainer.write(folder / TEACHER)
        checkpoint.path.unlink(missing_ok=True)
    return scores


@contextmanager
def _in_bfloat16() -> Iterator[None]:
    """Narrows the processor's matrix products in the graphs that first run within. The weights stay in float32."""
    tf.config.optimizer.set_experimental_options({_BFLOAT16: True})
    try:
        yield
    finally:
        tf.config.optimizer.set_experimental_options({_BFLOAT16: False})


class _Trainer:
    def __init__(self, job: TeacherJob, workers: Workers) -> None:
        self.job, self.workers = job, workers
        dataset, encoder = job.dataset, job.encoder
        examples = [example for example in dataset.examples("train") if tokenize(example.text)]
        if not job.settings.intents:
            examples = [replace(example, intent=None) for example in examples]
        if not examples:
            raise DataError("No training sentence has any words. Add some annotated sentences.")
        self.labels = Labels.of(examples, dataset.kinds, dataset.prefer, dataset.functions)
        # Cross-validation would triple the cost, so only the plan's final split is used.
        self.split = plan(examples, dataset.splits.get("valid", []), Recipe(patience=0), job.seed).final
        self.settings = job.settings.settled(len(examples), encoder.layers, encoder.width)
        self.rejects = bool(self.labels.intents) and (
            self.settings.unrelated > 0 or any(is_unrelated(example.intent) for example in examples)
        )
        varied = TeacherSentences(self.split.train, dataset, self.labels, encoder.wordpieces, self.settings)
        read_examples(self.split.held_out, encoder.wordpieces, self.labels)  # to refuse one now, not after the run
        with workers.strategy.scope():
            self.network = AwteBert(encoder.backbone(self.settings.dropout), self.labels, self.settings, job.seed)
            none_score = 0.0 if self.rejects else NEVER
            self.learner = TeacherLearner(self.network, varied, workers.strategy, none_score, job.seed)
        # No path is part of it, so the files may move between runs and lie elsewhere on each worker.
        sentences = [(example.text, example.intent, example.slots) for example in self.split.train]
        described = sentences, dataset.values, dataset.synonyms, self.labels, self.settings, job.seed
        digest = sha256(repr(described).encode() + encoder.wordpieces.description.encode())
        for weight in self.network.backbone.weights:
            digest.update(weight.numpy().tobytes())
        self.digest = digest.hexdigest()

    def meet(self, at: Position) -> Position:
        """Brings every worker to the chief's state."""
        if len(set(self.workers.collect(int(self.digest[:15], 16)))) > 1:
            raise SettingError("The workers differ in their data, encoder, settings or seed. Give each the same.")
        self.workers.take_from_chief(list(self.learner.variables.values()))
        # The others stand at the start, so the chief is the one that is furthest.
        epoch, batch, step = (max(self.workers.collect(each)) for each in (at.epoch, at.batch, at.step))
        return Position(epoch, batch, step)

    def fit(self, at: Position, save: Callable[[Position], None]) -> None:
        epochs = self.settings.epochs
        if not self.job.quiet:
            resumed = f", resuming in epoch {min(at.epoch + 1, epochs)}" * (at.step > 1)
            what = f"{self.job.encoder.name} on {len(self.split.train):,} sentences"
            print(f"Tuning {what}, using {self.workers}{resumed}", file=sys.stderr, flush=True)
        progress = Progress("Training", epochs, at.epoch, self.job.quiet)
        Run(self.learner, epochs, self.job.seed, _WARM_UP).fit(at, progress, save)

    def write(self, path: Path) -> dict[str, float]:
        wordpieces, graph, held_out = self.job.encoder.wordpieces, write_graph(self.network), self.split.held_out
        about = {
            "encoder": self.job.encoder.name,
            "seed": self.job.seed,
            "sentences": len(self.split.train),
            "parameters": self.network.count_params(),
            "settings": asdict(self.settings),
        }
        transitions = Transitions(*self.network.crf.quantized())
        manifest = Manifest(self.labels, transitions, confined=False, synonyms=self.job.dataset.synonyms)
        backend = TeacherBackend(graph, wordpieces, bool(self.labels.intents))
        parts = [HeldOut(manifest, held_out, list(backend.scores([example.text for example in held_out])))]
        manifest = replace(
            manifest, calibration=calibrate(parts * (len(held_out) >= ENOUGH_TO_CALIBRATE), self.rejects)
        )
        fingerprint = _native.checksum(sha256(graph).digest() + manifest.to_bytes())
        file = replace(manifest, fingerprint=fingerprint, about=about).to_file()
        write_teacher(path, file, graph, wordpieces)
        return headline(parts, manifest.calibration)
