from dataclasses import replace
from pathlib import Path

import soda
from soda.training.trained import Trained

RELEASED = Path(__file__).parents[1] / "released" / "format-1" / "dense"


def test_a_new_model_with_another_threshold_has_another_fingerprint_and_a_released_one_keeps_its_own(tmp_path):
    def fingerprint(model):
        model.write(tmp_path / "trained.npz")
        assert Trained.read(tmp_path / "trained.npz").manifest.fingerprint == model.manifest.fingerprint
        return f"{model.manifest.fingerprint:016x}"

    released = Trained.read(RELEASED / "trained.npz")
    assert fingerprint(released) == soda.load(RELEASED / "model.soda").fingerprint
    new = replace(released, fingerprint_version=Trained.fingerprint_version)
    stricter = replace(new, calibration=replace(new.calibration, threshold=0.9))
    assert fingerprint(new) == fingerprint(replace(new, about={"seed": 7})) != fingerprint(stricter)
