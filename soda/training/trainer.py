"""From a data set to a calibrated model in a training folder."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any

from soda.data.dataset import Dataset, is_unrelated
from soda.data.example import Example
from soda.data.tags import Labels
from soda.errors import DataError
from soda.features.tokens import tokenize
from soda.features.word_bits import word_table
from soda.framework import tf
from soda.model.network import Network
from soda.model.settings import Settings
from soda.runtime.manifest import Calibration
from soda.training.calibration import HeldOut, calibrate, headline
from soda.training.checkpoint import Checkpoint
from soda.training.distillation import Teaching, taught
from soda.training.folder import CHECKPOINT, TEACHER_ANSWERS, TRAINED
from soda.training.learner import Learner
from soda.training.lessons import Lessons, listed_values
from soda.training.loop import Position, Run
from soda.training.plan import Split, adapted, epoch_count, plan
from soda.training.progress import Progress
from soda.training.scoring import KerasBackend
from soda.training.trained import Trained, manifest_of

_CHECK_SENTENCES = 400
_FILE_OVERHEAD = 900  # bytes of headers and alignment
_FOLD_EPOCHS = 0.6  # of the final run's


@dataclass(frozen=True)
class Job:
    dataset: Dataset
    settings: Settings
    preset: str
    seed: int = 0
    quiet: bool = False
    teaching: Teaching | None = None

    def digest(self) -> str:
        """Of all that decides the result, and not of where the files lie."""
        data = self.dataset
        examples = [
            (each.text, each.intent, each.slots) for each in data.examples("train") + data.splits.get("valid", [])
        ]
        teaching = self.teaching and (self.teaching.teacher.fingerprint, self.teaching.unlabeled)
        facts = examples, data.values, data.synonyms, data.kinds, self.settings, self.seed, teaching
        return sha256(ascii(facts).encode()).hexdigest()


def train(job: Job, folder: Path, *, resume: bool = False) -> tuple[Trained, dict[str, float]]:
    """Gives the model and its headline scores on held-out sentences.

    The caller has claimed `folder`. An earlier model there stays until the new one is whole.
    """
    tf.config.experimental.enable_op_determinism()
    trainer = _Trainer(job)
    checkpoint = Checkpoint(folder / CHECKPOINT, job.digest(), trainer.learner)
    at = checkpoint.resume() if resume and checkpoint.path.exists() else Position()
    trained, scores = trainer.train(at, checkpoint)
    trained.write(folder / TRAINED)
    checkpoint.path.unlink(missing_ok=True)
    return trained, scores


class _Trainer:
    def __init__(self, job: Job) -> None:
        self.job = job
        dataset, settings = job.dataset, job.settings
        self.examples = [example for example in dataset.examples("train") if tokenize(example.text)]
        if not self.examples:
            raise DataError("No training sentence has any words. Add some annotated sentences.")
        self.labels = Labels.of(self.examples, dataset.kinds)
        self.plan = plan(self.examples, dataset.splits.get("valid", []), settings, job.seed)
        self.epochs = epoch_count(len(self.examples), settings)
        self.rejects = bool(self.labels.intents) and (
            settings.unrelated > 0 or any(is_unrelated(example.intent) for example in self.examples)
        )
        texts = [example.text for example in self.examples]
        texts += [text for listed in listed_values(dataset).values() for text in listed]
        words = Counter(token.word for text in texts for token in tokenize(text))
        self.network = Network(settings, len(self.labels.slots), len(self.labels.intents), job.seed)
        self.network.settings = adapted(settings, len(self.examples), self.network.count_params())
        self.word_table = word_table(words, settings.word_bits, self._room_for_words())
        self.learner = Learner(self.network, self.labels, self.rejects)
        self.backend = KerasBackend(self.network, self.word_table)

    def train(self, at: Position, checkpoint: Checkpoint) -> tuple[Trained, dict[str, float]]:
        job, run = self.job, self._run(self.plan.final, self.epochs)
        if job.teaching:  # for the final run alone, as a teacher has seen what the folds hold out
            cache = checkpoint.path.with_name(TEACHER_ANSWERS)
            run.lessons.taught = taught(job.teaching, run.lessons, self.labels, job.seed, cache, job.quiet)
        if self.plan.folds and checkpoint.folds is None:
            checkpoint.folds = self._cross_validate()
        run.fit(at, Progress("Training", self.epochs, at.epoch, self.job.quiet), checkpoint.save)
        found = checkpoint.folds or self._judge([self._held_out(self.plan.final.held_out)])
        weights = self.network.snapshot()
        about = {
            "preset": self.job.preset,
            "seed": self.job.seed,
            "sentences": len(self.plan.final.train),
            "parameters": self.network.count_params(),
        }
        trained = Trained(
            *(self.job.settings, self.labels, weights, self.word_table, Calibration(**found["calibration"])),
            *(self.job.dataset.synonyms, about, self._check_sentences(run.lessons)),
        )
        return trained, found["scores"]

    def _room_for_words(self) -> int:
        """The bytes that the network and the labels leave of the size that the settings aim at."""
        weights = self.network.snapshot()
        del weights["crf/transitions"]  # which the manifest holds
        # A .soda file has a byte for a weight and four for a bias, and rounds a matrix up to 16 columns.
        sizes = [
            each.size // each.shape[-1] * -(-each.shape[-1] // 16) * 16 * (4 if each.ndim == 1 else 1)
            for each in weights.values()
            if each.size
        ]
        manifest = manifest_of(self.network, self.labels, synonyms=self.job.dataset.synonyms)
        return self.job.settings.kilobytes * 1000 - sum(sizes) - len(manifest.to_file()) - _FILE_OVERHEAD

    def _cross_validate(self) -> dict[str, Any]:
        start, parts = self.learner.state(), []
        epochs = max(1, round(self.epochs * _FOLD_EPOCHS))
        for number, fold in enumerate(self.plan.folds, 1):
            progress = Progress(f"Calibrating {number}/{len(self.plan.folds)}", epochs, 0, self.job.quiet)
            self._run(fold, epochs).fit(Position(), progress)
            parts.append(self._held_out(fold.held_out))
            self.learner.restore(start)
        return self._judge(parts)

    def _run(self, split: Split, epochs: int) -> Run:
        def validate() -> float:
            scores = headline([self._held_out(split.held_out)], Calibration())
            return scores.get("slot_f1", scores.get("intent_accuracy", 0.0))

        lessons = Lessons(split.train, self.job.dataset, self.labels, self.network.settings)
        stops_early = self.job.settings.patience and split.held_out
        return Run(self.learner, lessons, self.word_table, epochs, self.job.seed, validate if stops_early else None)

    def _held_out(self, examples: Sequence[Example]) -> HeldOut:
        scores = self.backend.scores([example.text for example in examples])
        return HeldOut(manifest_of(self.network, self.labels), examples, scores)

    def _judge(self, parts: Sequence[HeldOut]) -> dict[str, Any]:
        parts = [part for part in parts if part.examples]
        calibration = calibrate(parts, self.rejects)
        return {"calibration": asdict(calibration), "scores": headline(parts, calibration) if parts else {}}

    def _check_sentences(self, lessons: Lessons) -> list[str]:
        """Half are training sentences. The rest are varied, and so nearer to where int8 could tip a decision."""
        rng = Random(self.job.seed)
        drawn = rng.choices(self.examples, k=_CHECK_SENTENCES // 2)
        return [example.text for example in drawn] + [lessons.varied_text(example, rng) for example in drawn]
