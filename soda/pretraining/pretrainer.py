"""From a corpus and a teacher to an encoder file."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path

import numpy as np

from soda.data.example import Example
from soda.features.tokens import tokenize
from soda.features.word_codes import WordCodes
from soda.model.architecture import Architecture
from soda.model.encoder import Encoder
from soda.model.layers import named_weights
from soda.pretraining import vocabulary
from soda.pretraining.batches import Batches
from soda.pretraining.corpus import Part
from soda.pretraining.guard import learn_guard, requests_among
from soda.pretraining.learner import Pretrainer
from soda.pretraining.readings import CHUNK, Readings, readings_of
from soda.pretraining.sentence_model import SentenceModel
from soda.pretraining.settings import PretrainingRecipe
from soda.pretraining.targets import Annotations, TeacherTargets
from soda.training.checkpoint import Checkpoint
from soda.training.encoder_file import Pretrained
from soda.training.file_size import stored_size
from soda.training.loop import Position, Run
from soda.training.progress import Progress

_RARE = 3  # a word that the corpus has less often is also learned as a sentence by itself


@dataclass(frozen=True)
class PretrainingJob:
    parts: Sequence[Part]
    teacher: SentenceModel
    architecture: Architecture
    recipe: PretrainingRecipe
    locale: str
    preset: str
    cache: Path  # for the teacher's readings
    seed: int = 0
    quiet: bool = False

    def digest(self) -> str:
        """Of all that decides the result, and not of where the files lie."""
        digest = sha256(ascii((self.teacher.name, self.architecture, self.recipe, self.seed)).encode())
        for part in self.parts:
            digest.update(ascii([(each.text, each.intent, each.slots) for each in part.examples]).encode())
        return digest.hexdigest()


def pretrain(job: PretrainingJob, checkpoint_file: Path, resume: bool) -> Pretrained:
    learner, entries, layout = prepare(job)
    checkpoint = Checkpoint(checkpoint_file, job.digest(), learner)
    at = checkpoint.resume() if resume and checkpoint_file.exists() else Position()
    progress = Progress("Pretraining", job.recipe.epochs, at.epoch, job.quiet)
    Run(learner, job.recipe.epochs, job.seed, warm_up=0.02).fit(at, progress, checkpoint.save_if_due)
    words = WordCodes(entries, learner.levels(), layout.depth, layout.in_pieces)
    about = {
        "teacher": job.teacher.name,
        "sentences": {part.name: len(part.examples) for part in job.parts},
        "recipe": asdict(job.recipe),
        "kilobytes": job.architecture.kilobytes,
        "seed": job.seed,
    }
    encoder = Pretrained(job.architecture.encoder_shape, learner.kept_weights(), words, job.locale, job.preset, about)
    requests = [request for part in job.parts for request in requests_among(part.examples)]
    return replace(encoder, guard=learn_guard(encoder, requests, job.recipe.guard_steps, job.seed, job.quiet))


def prepare(job: PretrainingJob) -> tuple[Pretrainer, list[str], vocabulary.Layout]:
    """Gives the learner, the entries of its codes, and how those are stored."""
    shape, corpus = job.architecture.encoder_shape, Annotations()
    for part in job.parts:
        corpus.add(part)
    chunks = _read(job, "Reading sentences", [[each.text for each in part.examples] for part in job.parts])

    candidates = vocabulary.candidates(corpus.counts, corpus.spellings, job.teacher)
    # A symbol by itself is no sentence.
    spellings = [entry.spelling if tokenize(entry.spelling) else f"a {entry.spelling} a" for entry in candidates]
    read_alone = np.concatenate([chunk.meanings for chunk in _read(job, "Reading words", [spellings])])
    layout = vocabulary.layout(candidates, shape.word_bits, _room_for_words(job.architecture))
    entries, read_alone = [candidates[row] for row in layout.rows], read_alone[layout.rows]
    codes = vocabulary.first_codes(entries, read_alone, job.teacher, shape.word_bits, np.random.default_rng(job.seed))

    rare = [row for row, entry in enumerate(entries) if corpus.counts[entry.name] < _RARE and _is_word(entry)]
    if rare:
        corpus.add(Part("rare words", [Example(entries[row].spelling) for row in rare]))
        chunks.append(Readings(read_alone[rare], read_alone[rare]))
    names = [entry.name for entry in entries]
    batches = Batches(corpus, TeacherTargets.of(chunks), names, layout.in_pieces, shape)
    return Pretrainer(shape, job.recipe, corpus, batches, codes, layout.depth, job.seed), names, layout


def _is_word(entry: vocabulary.Entry) -> bool:
    return [token.word for token in tokenize(entry.spelling)] == [entry.name]


def _read(job: PretrainingJob, title: str, parts: Sequence[Sequence[str]]) -> list[Readings]:
    total = sum(-(-len(texts) // CHUNK) for texts in parts)
    progress, chunks = Progress(title, total, 0, job.quiet, unit="part"), []
    for texts in parts:
        for chunk in readings_of(texts, job.teacher, job.cache):
            chunks.append(chunk)
            progress.reach(len(chunks))
            progress.finish_epoch()
    progress.close()
    return chunks


def _room_for_words(architecture: Architecture) -> int:
    """The bytes that the encoder's layers leave of a model's size."""
    layers = Encoder(np.random.default_rng(0), architecture).parts()
    return architecture.kilobytes * 1000 - stored_size(weight.shape for weight in named_weights(layers).values())
