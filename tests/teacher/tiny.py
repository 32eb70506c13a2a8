"""Fixtures for the tiny BERT of tools/tiny_bert.py, its data, and a teacher made of them."""

import shutil
from functools import cache

import pytest

from tests.commands import run_soda
from tools.tiny_bert import POSITIONS, VOCABULARY, row, train_arguments, write_data, write_encoder

__all__ = ["POSITIONS", "VOCABULARY", "row", "train_arguments", "write_data", "write_encoder"]


@cache
def _made(root):
    """Once for all the folders of tests that import the fixtures."""
    root.mkdir()
    return write_encoder(root / "encoder"), write_data(root / "flights.jsonl")


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return _made(tmp_path_factory.getbasetemp() / "tiny")[0]


@pytest.fixture(scope="session")
def flights(tmp_path_factory):
    return _made(tmp_path_factory.getbasetemp() / "tiny")[1]


@pytest.fixture(scope="session")
def teacher(encoder, flights):
    """A teacher folder. Its encoder was a copy that is gone."""
    folder = encoder.parent / "teacher"
    if not folder.exists():
        copy = shutil.copytree(encoder, encoder.parent / "copy")
        run_soda(*train_arguments(copy, flights, folder))
        shutil.rmtree(copy)
    return folder
