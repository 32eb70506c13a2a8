import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""


def test_benchmarks_and_the_tools_that_they_use_import_nothing_from_tests():
    files = [*ROOT.glob("benchmarks/**/*.py"), *ROOT.glob("tools/**/*.py")]
    found = {(name.partition(".")[0], file) for file in files for name in imported_by(file)}
    assert "soda" in {package for package, _ in found}
    assert [file for package, file in found if package == "tests"] == []
