"""Writes out what `soda parse --explain` found."""

from pathlib import Path

import click

from soda.cli.tables import printable
from soda.data.contradictions import show_labelling
from soda.evaluation.deciding_words import Decision
from soda.explaining import Explainer, Explanation
from soda.runtime.parser import Parser


def start_explaining(parser: Parser, model: Path) -> Explainer:
    explainer = Explainer(parser, model)
    if not explainer.has_sentences:
        cure = "train again: this folder holds none" if model.is_dir() else "give the training folder"
        click.echo(f"To see the nearest training sentences too, {cure}.", err=True)
    return explainer


def describe_explanation(explanation: Explanation) -> str:
    lines = []
    if explanation.kept:
        lines.append("  This is a training sentence, and the model keeps its labels.")
    if told := [decision for decision in explanation.decisions if decision.words or decision.intent]:
        lines += [_heading("Deciding words"), *map(_describe_decision, told)]
    if explanation.nearest:
        lines.append(_heading("Nearest training sentences"))
    for example, similarity in explanation.nearest:
        origin = click.style(printable(str(example.origin or "")), dim=True)
        lines.append(f"    {similarity:.2f}  {printable(example.text)}  {origin}".rstrip())
        lines.append(f"          {printable(show_labelling(example))}")
    return "\n".join(lines)


def _describe_decision(decision: Decision) -> str:
    words = [
        click.style(f"{printable(word.text)} {word.weight:+.1f}", fg="green" if word.weight > 0 else "red")
        for word in decision.words
    ]
    return f"    {printable(decision.intent or decision.slot or '')}: {', '.join(words) or 'no word alone'}"


def _heading(text: str) -> str:
    return click.style(f"  {text}", dim=True)
