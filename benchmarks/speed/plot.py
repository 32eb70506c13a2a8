"""Draws accuracy against latency and against size."""

import json
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from benchmarks.speed.contenders import CONTENDERS, PRESETS
from benchmarks.speed.page import label
from benchmarks.teacher import RESULTS as TEACHER_RESULTS

# Colours that colour-blind readers tell apart. A plain conversion is hollow.
_FORMS = {"soda": ("#0072b2", "o"), "tflite": ("#e69f00", "s"), "onnx": ("#009e73", "^")}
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
        axes.margins(0.16, 0.12)
        axes.grid(color="#eeeeee", zorder=0)
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("Slot F1 on ATIS test")
    handles, names = panels[0].get_legend_handles_labels()
    figure.legend(handles, names, loc="outside upper center", ncols=len(names), frameon=False)
    figure.savefig(path, dpi=110, metadata={"Software": None})


def _draw_panel(axes: Any, result: dict[str, Any], places: dict[str, float]) -> None:
    def write(text: str, point: tuple[float, float], offset: tuple[int, int], **style: Any) -> None:
        axes.annotate(text, point, offset, textcoords="offset points", fontsize=9, **style)

    for contender in CONTENDERS:
        model, form = (part.replace("`", "") for part in label(contender))
        point = places[contender.name], 100 * result["python"][contender.name]["slot_f1"]
        if contender.model in PRESETS:
            colour, marker = _FORMS[contender.suffix]
            look = {"edgecolors": colour, "facecolors": "none" if "plain" in form else colour, "marker": marker}
            axes.scatter(*point, **look, label=form if model == PRESETS[0] else None, zorder=3)
            if contender.suffix == "soda":
                write(model, point, (-7, 0), ha="right", va="center")
                last = max(place for name, place in places.items() if name.startswith(f"{model}/"))
                axes.plot([point[0], last], [point[1]] * 2, color="#cccccc", linewidth=0.8, zorder=2)
        elif contender.model != "distilbert":
            if not result["models"][contender.model]["trained"]:
                point = point[0], 100 * json.loads(TEACHER_RESULTS.read_bytes())["atis"]["test"]["slot_f1"]
            axes.scatter(*point, color="#555555", marker="D", zorder=3)
            write(model, point, (0, 7), ha="center")
        else:
            axes.axvline(point[0], color="#555555", linestyle=":", linewidth=1)
            write(f"{model}, not scored", (point[0], 0), (3, 4), xycoords=axes.get_xaxis_transform(), rotation=90)
