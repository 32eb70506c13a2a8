"""Parsers and their results in process pools."""

import copy
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest

import soda
from soda.runtime.manifest import FOOTER, MAGIC, FileType, seal
from soda.runtime.results import parse_from_dict

TEXTS = ["call Mum", "call Anna", "set a timer for ten minutes"]


def test_a_parser_of_any_export_survives_pickling_with_its_values(parser):
    mine = parser.with_values({"contact": {"Mum": "id-17"}}, closed=["contact"])
    for original in (parser, mine):
        for again in (pickle.loads(pickle.dumps(original)), copy.deepcopy(original)):
            assert again.parse_many(TEXTS) == original.parse_many(TEXTS)
    more = pickle.loads(pickle.dumps(mine)).with_values({"room": ["Snug"]})
    assert more.parse("call Mum").slots[0].value == "id-17"


def test_a_process_pool_takes_a_parser_and_gives_its_results():
    parser = soda.load("sample").with_values({"contact": {"Mum": "id-17"}})
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(parser.parse, TEXTS)) == parser.parse_many(TEXTS)


def test_a_parser_of_a_folder_says_what_to_pickle_instead(exports):
    whole = exports["onnx"].read_bytes()
    offset, length, *_ = FOOTER.unpack(whole[-FOOTER.size :])
    parser = soda.Parser(seal(MAGIC, whole[offset : offset + length], FileType.MANIFEST), lambda _: None)
    with pytest.raises(TypeError, match="Load one of its exports"):
        pickle.dumps(parser.with_values({"contact": ["Mum"]}))


def test_a_parse_comes_back_from_its_json_form_even_with_a_newer_versions_fields():
    for parse in soda.load("sample").parse_many(TEXTS):
        record = parse.to_dict()
        for each in (record, *record["slots"]):
            each["from_the_future"] = 1
        assert parse_from_dict(record) == parse
