from pathlib import Path

import huggingface_hub
import numpy as np
import pytest

from soda.data.reading import read_dataset
from soda.data.tags import Labels, SlotLabel
from soda.errors import ModelError
from soda.runtime.onnx_runtime import open_session
from soda.teacher.backend import TeacherBackend
from soda.teacher.encoder import Encoder
from soda.teacher.graph import write_graph
from soda.teacher.network import AwteBert, Batch
from soda.teacher.settings import TeacherSettings

LABELS = Labels(("fly", "play"), (SlotLabel("city"), SlotLabel("day")), ((0, 1), ()))
TEXTS = ["fly to Lyon the thirtieth", "play b52", "jazz"]


def random_network(encoder, **settings):
    found = Encoder(str(encoder))
    network = AwteBert(found.backbone(0.1), LABELS, TeacherSettings(**settings), seed=0)
    rng, pretrained = np.random.default_rng(0), {id(each) for each in network.backbone.weights}
    for weight in network.trainable_weights:
        if id(weight) not in pretrained:
            weight.assign(rng.normal(0, 0.3, weight.shape))
    return network, found.wordpieces


@pytest.mark.parametrize("settings", [{}, {"wordpiece_attention": False, "intent_feature": False}])
def test_the_served_graph_scores_a_sentence_as_keras_does_in_a_padded_batch(encoder, settings):
    network, wordpieces = random_network(encoder, **settings)
    tag_scores, intent_scores = network(Batch.of([wordpieces.read(text) for text in TEXTS]))
    served = TeacherBackend(write_graph(network), wordpieces, has_intents=True).scores(TEXTS)
    for (tags, intents), expected_tags, expected_intents in zip(served, tag_scores, intent_scores, strict=True):
        tags = np.frombuffer(tags, np.float32).reshape(-1, LABELS.tag_count)
        np.testing.assert_allclose(tags, expected_tags[: len(tags)], atol=1e-4)
        np.testing.assert_allclose(np.frombuffer(intents, np.float32), expected_intents, atol=1e-4)


@pytest.mark.parametrize(("attention", "feature"), [(True, True), (False, True), (True, False)])
def test_a_word_is_scored_by_the_papers_equations(encoder, attention, feature):
    network, wordpieces = random_network(encoder, wordpiece_attention=attention, intent_feature=feature)
    batch = Batch.of([wordpieces.read("the thirtieth")])
    sentence, _, *pieces, _ = network.encode(batch.ids, batch.piece_counts).numpy()[0]
    odds = np.exp(np.tanh(pieces @ network.attention_kernel.numpy()) @ network.attention_query.numpy())[:, 0]
    word = odds / odds.sum() @ pieces if attention else pieces[0]
    expected = word @ network.slot_kernel.numpy() + network.slot_bias.numpy()
    from_sentence = sentence @ network.feature_kernel.numpy()
    assert from_sentence.any() == feature
    np.testing.assert_allclose(network(batch)[0][0, 1], expected + from_sentence, atol=1e-4)


@pytest.fixture(scope="module")
def minilm():
    try:
        return Encoder("sentence-transformers/all-MiniLM-L6-v2")
    except ModelError as error:
        pytest.skip(str(error))


def test_the_encoder_agrees_with_an_export_of_the_same_weights_from_pytorch(minilm):
    exported = Path(huggingface_hub.hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"))
    independent = open_session(exported.read_bytes())
    network = AwteBert(minilm.backbone(0.1), LABELS, TeacherSettings(), seed=0)
    ids = np.array([minilm.wordpieces.read("the earliest flight to Cincinnati on June thirtieth").ids])
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    # KerasHub takes the tanh form of GELU, and PyTorch the exact one.
    np.testing.assert_allclose(network.encode(ids, [ids.size]), independent.run(None, inputs)[0], atol=0.01)


def test_the_wordpieces_agree_with_tensorflow_text(minilm, public_data):
    from keras_hub.tokenizers import WordPieceTokenizer

    vocabulary = minilm.wordpieces.spell(list(range(len(minilm.wordpieces))))
    independent = WordPieceTokenizer(vocabulary, lowercase=True, strip_accents=True)
    texts = [example.text for example in read_dataset([public_data / "snips"]).examples("valid")]
    # Our tokenizer leaves closing punctuation out, and takes all apostrophes for one, as it does dashes.
    texts = [text for text in texts if text.strip()[-1].isalnum() and not {"’", "–"} & set(text)]
    assert len(texts) > 600
    assert [minilm.wordpieces.read(text).ids[1:-1] for text in texts] == [list(row) for row in independent(texts)]
