"""Trains soda/sample/model.soda, the model that `sample` names.

python -m tools.sample_model
"""

import tempfile
from pathlib import Path

from soda.cli.main import main
from soda.loading import SAMPLE

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = str(Path(scratch, "model"))
        main(["train", "sample", "--preset", "small", "-o", folder], standalone_mode=False)
        main(["export", folder, "--native", "-o", str(SAMPLE.parent)], standalone_mode=False)
    main(["eval", "sample", "sample"])
