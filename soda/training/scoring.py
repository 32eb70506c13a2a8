"""Runs a Keras network as a parser's backend."""

from collections.abc import Sequence

from soda.features.tokens import tokenize
from soda.framework import refuse_after_fork, tf
from soda.model.network import Network
from soda.runtime.parser import NO_SCORES, Scores
from soda.training.batches import by_length, encode, feature_signature


class KerasBackend:
    def __init__(self, network: Network, word_table: bytes) -> None:
        refuse_after_fork()
        self._architecture, self._word_table = network.architecture, word_table
        run = tf.function(lambda features: network(features), autograph=False)
        self._run = run.get_concrete_function(feature_signature(network.architecture))

    def scores(self, texts: Sequence[str]) -> list[Scores]:
        refuse_after_fork()
        sentences = [[token.word for token in tokenize(text)] for text in texts]
        worded = [index for index, words in enumerate(sentences) if words]
        batches = [[worded[place] for place in batch] for batch in by_length([len(sentences[i]) for i in worded], 64)]
        found = [NO_SCORES] * len(texts)
        for batch, features in zip(
            batches, encode(sentences, batches, self._architecture, self._word_table), strict=True
        ):
            tag_scores, intent_scores = (each.numpy() for each in self._run(features))
            for row, index in enumerate(batch):
                found[index] = tag_scores[row, : len(sentences[index])].tobytes(), intent_scores[row].tobytes()
        return found
