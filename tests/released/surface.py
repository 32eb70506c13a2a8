"""All that programs may rely on, as lines. A line stays the same when something is added beside it.

python -m tests.released.surface > tests/released/surface.txt    and check that the diff only adds
"""

import dataclasses
import inspect
import re
from pathlib import Path

import click

import soda
from soda.cli.main import main
from soda.model.settings import PRESETS
from soda.server.app import create_app
from soda.server.bodies import ParseBody
from soda.server.served import ServedModel
from soda.teacher.settings import TeacherSettings


def python_function(name, function):
    yield f"python {name}()"
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        position = "" if each.kind == each.KEYWORD_ONLY else f"{place}: "
        yield f"python {name}({position}{each.name}{'' if each.default is each.empty else f'={each.default!r}'})"


def python_class(name, kind):
    yield f"python class {name}"
    yield from (f"python class {name}({base.__name__})" for base in kind.__mro__[1:-1] if base is not BaseException)
    fields = [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    yield from (f"python {name}.{field}, field {place}" for place, field in enumerate(fields))
    for member, value in vars(kind).items():
        if not member.startswith("_") and member not in fields:
            is_method = inspect.isfunction(value)
            yield from python_function(f"{name}.{member}", value) if is_method else [f"python {name}.{member}"]


def python_names():
    for name in soda.__all__:
        value = getattr(soda, name)
        yield from python_class(name, value) if inspect.isclass(value) else python_function(name, value)
    yield from (f"python Parser.slots[i].{each.name}" for each in dataclasses.fields(soda.load("sample").slots[0]))


def c_names():
    header = (Path(soda.__file__).parent / "core" / "soda.h").read_text(encoding="utf-8")
    yield from (f"c macro {name}" for name in re.findall(r"^#define (SODA_\w+) ", header, re.M))
    code = " ".join(re.sub(r"/\*.*?\*/|^#[^\n]*", "", header, flags=re.S | re.M).split())
    yield from (f"c {prototype}" for prototype in re.findall(r"SODA_API ([^;]+);", code))
    yield from (f"c {constant}" for constant in re.findall(r"SODA_\w+ = \d+", code))
    for body, name in re.findall(r"typedef struct \{(.*?)\} (\w+);", code):
        yield from (f"c {name}, field {place}: {field.strip()}" for place, field in enumerate(body.split(";")[:-1]))


def commands(path, command):
    yield f"cli {path}"
    for each in command.params:
        names = each.opts if isinstance(each, click.Option) else [each.name.upper()]
        yield from (f"cli {path} {name}" for name in names)
        yield from (f"cli {path} {names[-1]} {choice}" for choice in getattr(each.type, "choices", ()))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(f"{path} {name}", command.get_command(context, name))


def settings():
    yield from (f"cli soda train --set {name}" for name in vars(PRESETS["base"]))
    yield from (f"cli soda teacher train --set {name}" for name in vars(TeacherSettings()))


def routes():
    described = create_app([ServedModel("sample", soda.load("sample"), 0, 1, 1)]).openapi()
    for path, methods in described["paths"].items():
        for method, operation in methods.items():
            yield f"http {method.upper()} {path}"
            yield from (f"http {method.upper()} {path}?{each['name']}" for each in operation.get("parameters", ()))
    yield from (f"http POST /parse, field {name}" for name in ParseBody.model_fields)


def surface():
    return sorted({*python_names(), *c_names(), *commands("soda", main), *settings(), *routes()})


if __name__ == "__main__":
    print("\n".join(surface()))
