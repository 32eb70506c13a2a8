"""Draws accuracy against latency and against size."""

from functools import partial
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import NullFormatter

from benchmarks import tables
from benchmarks.speed.contenders import CONTENDERS, PRESETS
from benchmarks.speed.page import label

# Colour-blind readers tell these apart.
_COLOURS, _GREY = dict(zip(PRESETS, ("#d55e00", "#56b4e9", "#0072b2", "#009e73", "#cc79a7"), strict=True)), "#555555"
_MARKERS = {"soda": "o", "tflite": "s", "onnx": "^"}
_AXES = {
    "Text to result from Python, p50 (µs)": lambda row: row["whole"]["p50"],
    "Model and runtime library (KB)": lambda row: (row["model_bytes"] + row["runtime_bytes"]) / 1000,
}


def draw(result: dict[str, Any], path: Path) -> None:
    figure = Figure((10, 4.2), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for axes, (title, place_of) in zip(panels, _AXES.items(), strict=True):
        _draw_panel(axes, result, {name: place_of(row) for name, row in result["python"].items()})
        axes.set(xscale="log", xlabel=title)
        axes.xaxis.set(major_formatter="{x:,.0f}", minor_formatter=NullFormatter())
        axes.margins(0.08)
        axes.grid(color="#eeeeee", zorder=0)
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("Slot F1 on ATIS test")
    handles = _legend()
    figure.legend(handles=handles, loc="outside upper center", ncols=len(handles), frameon=False, columnspacing=1.2)
    figure.savefig(path, dpi=110, metadata={"Software": None})


def _look(colour: str, form: str) -> dict[str, Any]:
    hollow = form.startswith("plain")
    marker = _MARKERS[form.rpartition(".")[2]]
    return {"marker": marker, "color": colour, "markerfacecolor": "none" if hollow else colour, "linestyle": ""}


def _legend() -> list[Line2D]:
    forms = dict.fromkeys(label(each)[1].replace("`", "") for each in CONTENDERS if each.model in PRESETS)
    presets = [Line2D([], [], color=colour, linewidth=6, label=preset) for preset, colour in _COLOURS.items()]
    return presets + [Line2D([], [], label=form, **_look(_GREY, form)) for form in forms]


def _draw_panel(axes: Any, result: dict[str, Any], places: dict[str, float]) -> None:
    write = partial(axes.annotate, textcoords="offset points", fontsize=9)
    for contender in CONTENDERS:
        model, form = (part.replace("`", "") for part in label(contender))
        place, f1 = places[contender.name], 100 * result["python"][contender.name]["slot_f1"]
        if contender.model in PRESETS:
            axes.plot(place, f1, **_look(_COLOURS[model], form), zorder=3)
        elif contender.model == "distilbert":
            axes.axvline(place, color=_GREY, linestyle=":", linewidth=1)
            write(f"{model}, not scored", (place, 0), (4, 4), xycoords=axes.get_xaxis_transform(), rotation=90)
        else:
            if not result["models"][contender.model]["trained"]:
                f1 = 100 * tables.result("teacher")["atis"]["test"]["slot_f1"]
            axes.plot(place, f1, color=_GREY, marker="D", zorder=3)
            write(model, (place, f1), (-8, 0), ha="right", va="center")
