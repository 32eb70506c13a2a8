"""From a job to a calibrated model in a training folder."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from random import Random
from typing import Any

from soda.data.dataset import Note, is_unrelated
from soda.data.example import Example
from soda.data.tags import Labels
from soda.errors import DataError
from soda.features.tokens import tokenize
from soda.framework import refuse_after_fork, tf
from soda.model.heads import IntentsByMeaning
from soda.model.network import Network
from soda.runtime.manifest import NEVER, Calibration
from soda.runtime.parser import open_core
from soda.training.augmentation.everyday import FEW_INTENTS, Everyday, everyday_beside
from soda.training.calibration import HeldOut, calibrate, headline
from soda.training.checkpoint import Checkpoint
from soda.training.distillation import ask_teacher
from soda.training.file_size import lists_that_fit, room_for_words, stored_size
from soda.training.fixing.going_on import GoingOn
from soda.training.fixing.holding_back import held_back
from soda.training.folder import CHECKPOINT, TEACHER_ANSWERS, TRAINED
from soda.training.guard.adapting import FittedGuard, GuardFit, guard_bytes
from soda.training.job import Job
from soda.training.learner import Student
from soda.training.linear.by_meaning import MeaningFit, named_intents
from soda.training.linear.exact_words import USUAL_GAIN, bytes_for_exact_words, exact_words_table
from soda.training.loop import EarlyStop, Position, Run
from soda.training.numpy_scoring import NumpyBackend
from soda.training.plan import ENOUGH_TO_SPARE, Plan, Split, plan
from soda.training.progress import Progress
from soda.training.schedule import MOST_FOR_LINEAR_MODELS, Schedule
from soda.training.sentences import TrainingSentences, listed_values
from soda.training.trained import Trained, manifest_of

_CHECK_SENTENCES = 400
_FOLD_EPOCHS = 0.6  # of the final run's
_PRETRAINED_FOLD_EPOCHS = 0.33  # which start with their intents fitted
_LONGER_RUN_TEMPERATURE = 1.2  # the final run then grows surer of its slots than they are. Chosen on validation data.
_NONE_GAIN = 0.5  # chosen on validation data
_UNRELATED_EPOCHS = 4  # so many epochs' made-up sentences show the first intent head what to reject

# A last step before a model is written. Its second argument makes the word table anew, in so many bytes.
Finish = Callable[[Trained, Callable[[int], bytes]], Trained]


def train(
    job: Job, folder: Path, *, resume: bool = False, finish: Finish | None = None
) -> tuple[Trained, dict[str, float], list[Note]]:
    """Gives the model, its headline scores on held-out sentences, and any warnings.

    The caller has claimed `folder`. An earlier model there stays until the new one is whole.
    """
    refuse_after_fork()
    tf.config.experimental.enable_op_determinism()
    trainer = _Trainer(job)
    checkpoint = Checkpoint(folder / CHECKPOINT, job.digest(), trainer.student)
    at = checkpoint.resume() if resume and not job.earlier and checkpoint.path.exists() else Position()
    trained, scores = trainer.train(at, checkpoint)
    if finish:
        trained = finish(trained, trainer.word_table_in)
    trained.write(folder / TRAINED)
    checkpoint.path.unlink(missing_ok=True)
    return trained, scores, trainer.notes


class _Trainer:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.notes: list[Note] = []
        dataset, settings = job.dataset, job.settings
        self.examples = [example for example in dataset.examples("train") if tokenize(example.text)]
        if not self.examples:
            raise DataError("No training sentence has any words. Add some annotated sentences.")
        self.labels = labels = Labels.of(self.examples, dataset.kinds, dataset.prefer, dataset.functions)
        self.plan = plan(self.examples, dataset.splits.get("valid", []), settings, job.seed)
        if job.earlier:  # its calibration stays, so nothing needs to be held out
            self.plan = Plan(Split(self.examples, dataset.splits.get("valid", [])))
        # Beside an encoder, unrelated sentences must not shorten the training of the intents and the slots.
        counted = [example for example in self.examples if not (job.encoder and is_unrelated(example.intent))]
        schedule = Schedule(len(counted or self.examples), bool(labels.slots), is_pretrained=job.encoder is not None)
        self.epochs = schedule.epochs(settings)
        self.rejects = bool(labels.intents) and (
            settings.unrelated > 0 or any(is_unrelated(example.intent) for example in self.examples)
        )
        pretrained = job.encoder.weights if job.encoder else None
        self.network = Network(settings, len(labels.slots), len(labels.intents), job.seed, pretrained)
        self.parameters = sum(weights.size for weights in self.network.snapshot().values())
        self.recipe = schedule.adapted(settings, self.parameters)
        if job.earlier:  # or it would wear away what that model knows
            self.recipe = replace(self.recipe, weight_decay=0.0)
        self.has_guard = False
        room = self._room_for_words()
        has_exact_words = self.recipe.exact_words and labels.intents
        self.exact_words_room = bytes_for_exact_words(len(self.examples), room) if has_exact_words else 0
        self.word_table = self.word_table_in(room - self.exact_words_room)
        self.student = Student(self.network, self.recipe, labels, self.word_table, self.rejects, job.seed)
        self.exact_words = b""  # of the latest run
        self.meaning_fit = None
        if labels.intents and isinstance(self.network.intents, IntentsByMeaning):
            none_score = 0.0 if self.rejects else NEVER
            self.meaning_fit = MeaningFit(self.network, self.network.intents, self.word_table, none_score)
        self.everyday = self._everyday()

    def train(self, at: Position, checkpoint: Checkpoint) -> tuple[Trained, dict[str, float]]:
        job, final = self.job, self.plan.final
        sentences = self._sentences(final)
        if job.teaching:  # for the final run alone, as a teacher has seen what the folds hold out
            cache = checkpoint.path.with_name(TEACHER_ANSWERS)
            sentences.answers = ask_teacher(job.teaching, sentences, self.labels, job.seed, cache, job.quiet)
        if job.earlier:
            return self._go_on_from(job.earlier, sentences)
        if self.plan.folds and checkpoint.folds is None:
            checkpoint.folds = self._cross_validate()
        run = self._begin_run(final, sentences, self.epochs, at)
        run.fit(at, Progress("Training", self.epochs, at.epoch, job.quiet), checkpoint.save_if_due)
        found = checkpoint.folds or self._judge([self._held_out(final.held_out)])
        return self._trained(sentences, Calibration(**found["calibration"])), found["scores"]

    def _go_on_from(self, earlier: Trained, sentences: TrainingSentences) -> tuple[Trained, dict[str, float]]:
        """It is short, and so has no checkpoints."""
        job, valid = self.job, self.plan.final.held_out
        self._fit_linear_models(sentences, is_resumed=True)
        start = GoingOn(earlier, self.labels, self.network, self.student).train(
            sentences, self.epochs, job.seed, job.quiet
        )
        calibration = earlier.calibration
        if self.rejects != (calibration.none_score != NEVER):
            calibration = Calibration(**self._judge([self._held_out(valid)])["calibration"])
        return held_back(self._trained(sentences, calibration), start, earlier, valid)

    def _trained(self, sentences: TrainingSentences, calibration: Calibration) -> Trained:
        job, final = self.job, self.plan.final
        about = {"preset": job.preset, "seed": job.seed, "sentences": len(final.train), "parameters": self.parameters}
        if job.encoder:
            about["encoder"] = job.encoder.fingerprint
        guard = FittedGuard()
        if job.encoder and self.has_guard:
            guard = GuardFit(job.encoder, self.labels, self.word_table, job.seed, job.quiet).fit(sentences)
        return Trained(
            settings=job.settings,
            labels=self.labels,
            weights=self.network.snapshot(),
            word_table=self.word_table,
            calibration=calibration,
            synonyms=job.dataset.synonyms,
            listed=self._listed(),
            about=about,
            check_sentences=self._check_sentences(sentences),
            locale=job.locale,
            exact_words=self.exact_words,
            sentences=self.examples,
            guard=guard.layers,
            guard_rules=guard.rules,
        )

    def word_table_in(self, room: int) -> bytes:
        return self.job.word_codes.table(self._word_counts(), self.job.settings.word_bits, room)

    def _listed(self) -> dict[str, list[str]]:
        return lists_that_fit(self.job.settings, self.job.dataset.values)

    def _word_counts(self) -> Counter[str]:
        texts = [example.text for example in self.examples]
        texts += [text for listed in listed_values(self.job.dataset).values() for text in listed]
        return Counter(token.word for text in texts for token in tokenize(text))

    def _room_for_words(self) -> int:
        """The bytes that the network and the labels leave of the size that the settings aim at."""
        weights = self.network.snapshot()
        job = self.job
        network = stored_size(each.shape for name, each in weights.items() if name != "crf/transitions")
        manifest = manifest_of(
            job.settings, weights, self.labels, synonyms=job.dataset.synonyms, listed=self._listed(), locale=job.locale
        )
        guard = guard_bytes(job.encoder, self.labels) if job.encoder and job.settings.guard else 0
        taken = network + len(manifest.to_file())
        needs_words = job.encoder is not None and not (self.labels.slots and len(self.examples) >= ENOUGH_TO_SPARE)
        room = room_for_words(job.settings, taken, job.word_codes, needs_words, guard)
        self.notes += room.notes
        self.has_guard = room.holds_guard
        return room.size

    def _everyday(self) -> Everyday:
        """Only a pretrained encoder can tell which of them are about an intent."""
        if not self.meaning_fit or not self.recipe.unrelated:
            return Everyday()
        job, labels = self.job, self.labels
        some = Random(job.seed).sample(self.examples, min(len(self.examples), MOST_FOR_LINEAR_MODELS))
        own = labels.tag_all(some) + named_intents(labels.intents, job.word_codes.entries)
        return everyday_beside(own, len(labels.intents), job.locale, self.meaning_fit.vectors)

    def _sentences(self, split: Split) -> TrainingSentences:
        job = self.job
        sentences = TrainingSentences(split.train, job.dataset, self.labels, self.recipe, job.word_codes, job.locale)
        sentences.everyday = self.everyday.learned
        return sentences

    def _cross_validate(self) -> dict[str, Any]:
        start, parts = self.student.state(), []
        epochs = max(1, round(self.epochs * (_PRETRAINED_FOLD_EPOCHS if self.job.encoder else _FOLD_EPOCHS)))
        for number, fold in enumerate(self.plan.folds, 1):
            at = Position()
            run = self._begin_run(fold, self._sentences(fold), epochs, at)
            run.fit(at, Progress(f"Calibrating {number}/{len(self.plan.folds)}", epochs, 0, self.job.quiet))
            parts.append(self._held_out(fold.held_out))
            self.student.restore(start)
        found = self._judge(parts)
        if self.job.encoder and self.labels.slots:
            found["calibration"]["slot_temperature"] *= _LONGER_RUN_TEMPERATURE
        return found

    def _begin_run(self, split: Split, sentences: TrainingSentences, epochs: int, at: Position) -> Run:
        def score() -> float:
            scores = headline([self._held_out(split.held_out)], Calibration())
            return scores.get("slot_f1", scores.get("intent_accuracy", 0.0))

        self.student.sentences = sentences
        self._fit_linear_models(sentences, is_resumed=at.step > 1)
        early_stop = EarlyStop(score, self.recipe.patience) if self.recipe.patience and split.held_out else None
        return Run(self.student, epochs, self.job.seed, early_stop=early_stop)

    def _fit_linear_models(self, sentences: TrainingSentences, is_resumed: bool) -> None:
        rng, intents = Random(self.job.seed), self.labels.intents
        own = rng.sample(sentences.plain, min(len(sentences.plain), MOST_FOR_LINEAR_MODELS))
        if self.exact_words_room:
            shown = own + sentences.made_up(rng)[: len(own)] + sentences.lookalikes(rng)
            self.exact_words = exact_words_table(shown, len(intents), self.recipe.exact_words, self.exact_words_room)
        if self.meaning_fit and not is_resumed:
            unrelated = [each for _ in range(_UNRELATED_EPOCHS) for each in sentences.made_up(rng)]
            names = named_intents(intents, self.job.word_codes.entries)
            self.meaning_fit.fit(own + names + unrelated[: len(own)], sentences.everyday)

    def _held_out(self, examples: Sequence[Example]) -> HeldOut:
        settings, weights = self.job.settings, self.network.snapshot()
        manifest = manifest_of(settings, weights, self.labels, word_table=self.word_table, exact_words=self.exact_words)
        backend = NumpyBackend(settings, weights, open_core(manifest.to_file()))
        scores = backend.scores([example.text for example in examples])
        return HeldOut(manifest, examples, scores, self.everyday.held_out, backend.scores(self.everyday.held_out))

    def _judge(self, parts: Sequence[HeldOut]) -> dict[str, Any]:
        parts = [part for part in parts if part.examples]
        none_score = self.recipe.exact_words * USUAL_GAIN if self.exact_words else 0.0
        if self.everyday.learned:  # the more intents, the higher the best of them scores by chance
            none_score += _NONE_GAIN * math.log(max(1, len(self.labels.intents) / FEW_INTENTS))
        calibration = calibrate(parts, self.rejects, none_score)
        return {"calibration": asdict(calibration), "scores": headline(parts, calibration) if parts else {}}

    def _check_sentences(self, sentences: TrainingSentences) -> list[str]:
        """Half are training sentences. The rest are varied, and so nearer to where int8 could tip a decision."""
        rng = Random(self.job.seed)
        drawn = rng.choices(self.examples, k=_CHECK_SENTENCES // 2)
        return [example.text for example in drawn] + [sentences.varied_text(example, rng) for example in drawn]
