import numpy as np
import pytest

from soda import SettingError
from soda.framework import keras, tf
from soda.model.layers import BiLSTM
from soda.model.lstm import lstm, quick_lstm
from soda.model.network import Network
from soda.model.settings import PRESETS
from soda.training.batches import encode
from tests.model.networks import SHAPES

SENTENCES = [["dim", "it"], ["please", "dim", "the", "living", "room", "lamp"]]


@pytest.mark.parametrize("settings", SHAPES.values(), ids=SHAPES)
def test_padding_changes_no_score(settings):
    network = Network(settings, 2, 3)
    (tags, intents), (padded_tags, padded_intents) = map(network, encode(SENTENCES, [[0], [0, 1]], settings, b""))
    assert padded_tags[0, :2].numpy() == pytest.approx(tags[0].numpy(), abs=1e-5)
    assert padded_intents[0].numpy() == pytest.approx(intents[0].numpy(), abs=1e-5)


@pytest.mark.parametrize("tokens", [1, 5])
def test_the_quick_lstm_has_tensorflows_gradient(tokens):
    rng = np.random.default_rng(0)
    given = [tf.constant(rng.normal(0, 0.5, shape), tf.float32) for shape in [(tokens, 3, 6), (6 + 4, 16), (16,)]]

    def gradients(run):
        with tf.GradientTape() as tape:
            tape.watch(given)
            loss = tf.reduce_sum(tf.sin(3 * run(*given)))
        return np.concatenate([each.numpy().ravel() for each in tape.gradient(loss, given)])

    assert gradients(quick_lstm) == pytest.approx(gradients(lstm), abs=1e-4)


def test_each_weights_gradient_is_the_slope_of_the_loss():
    network, rng = Network(SHAPES["paper"], 2, 3), np.random.default_rng(0)
    (features,) = encode(SENTENCES, [[0, 1]], network.architecture, b"")

    def loss():
        tags, intents = network(features)
        paths = tf.constant([[0, 1, 0, 0, 0, 0], [0, 0, 0, 1, 2, 3]])
        return tf.reduce_sum(network.crf(tags, features.lengths, paths)) + tf.reduce_sum(tf.sin(intents))

    weights = {name: weight.value for name, weight in network.named_weights().items()}
    with tf.GradientTape() as tape:
        value = loss()
    for name, gradient in tape.gradient(value, weights).items():
        gradient, start = tf.convert_to_tensor(gradient).numpy(), weights[name].numpy()
        direction = gradient / np.linalg.norm(gradient) + rng.normal(0, start.size**-0.5, start.shape)
        ends = []
        for step in (2e-3, -2e-3, 0):
            weights[name].assign(start + step * direction.astype(np.float32))
            ends.append(float(loss()))
        assert (ends[0] - ends[1]) / 4e-3 == pytest.approx((gradient * direction).sum(), rel=0.03, abs=5e-3), name


def test_the_fused_lstm_is_the_one_that_keras_has():
    rng = np.random.default_rng(0)
    ours, theirs = BiLSTM(rng, 5, 4), keras.layers.Bidirectional(keras.layers.LSTM(4, return_sequences=True))
    values = tf.constant(rng.normal(size=(1, 6, 5)), tf.float32)
    theirs.build(values.shape)
    theirs.set_weights([part for k, b in zip(ours.kernels, ours.biases, strict=True) for part in (k[:5], k[5:], b)])
    assert ours(values, tf.constant([6])).numpy() == pytest.approx(theirs(values).numpy(), abs=1e-5)


@pytest.mark.parametrize(
    ("assignment", "cure"),
    [
        ("lstm_unit=8", "Did you mean lstm_units"),
        ("dropout=lots", "takes a number"),
        ("dropout=nan", "must lie between"),
        ("lstm_units=10", "multiple of 4"),
        ("crf=maybe", "full, shared, none"),
    ],
)
def test_a_bad_setting_names_its_cure(assignment, cure):
    with pytest.raises(SettingError, match=cure):
        PRESETS["base"].changed([assignment])
