import json

import pytest

from soda.data.reading import read_dataset


@pytest.fixture
def read(tmp_path):
    """Writes files, given by name as text, bytes or a JSON value, and reads the one file or else their folder."""

    def read(files, **options):
        for name, content in files.items():
            if not isinstance(content, str | bytes):
                content = json.dumps(content, indent=1)
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_dataset([tmp_path / name if len(files) == 1 else tmp_path], **options)

    return read
