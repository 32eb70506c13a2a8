"""JSON and YAML, as values that know their line."""

from soda.data.reading.documents.from_json import load_json, parse_json
from soda.data.reading.documents.from_yaml import parse_yaml
from soda.data.reading.documents.node import DEEPEST_NESTING, Node

__all__ = ["DEEPEST_NESTING", "Node", "load_json", "parse_json", "parse_yaml"]
