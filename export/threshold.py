"""The user's own threshold of rejection, in the place of the calibrated one."""

from dataclasses import replace

from soda.errors import SettingError
from soda.export.keeping import keep_sentences
from soda.training.trained import Trained


def check_threshold(threshold: float | None) -> None:
    if threshold is not None and not 0 <= threshold <= 1:
        raise SettingError(f"The threshold must lie between 0 and 1, not {threshold}.")


def with_threshold(trained: Trained, threshold: float | None) -> Trained:
    """It parses differently, and so has another fingerprint. It keeps the sentences that `threshold` would misjudge."""
    if threshold is None:
        return trained
    if not trained.labels.intents:
        raise SettingError("This model has no intents, so it rejects nothing. Leave out --threshold.")
    calibration = replace(trained.calibration, threshold=float(threshold))
    return keep_sentences(replace(trained, calibration=calibration, fingerprint_version=Trained.fingerprint_version))
