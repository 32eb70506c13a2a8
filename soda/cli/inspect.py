"""`soda inspect`: shows what a model holds."""

import json

import click

from soda.cli.tables import print_table, printable
from soda.loading import load, locate, size_of
from soda.runtime.description import describe


@click.command("inspect")
@click.argument("model")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(model: str, as_json: bool) -> None:
    """Show the labels, settings and size of MODEL."""
    found = {"model": model, "size_bytes": size_of(locate(model)), **describe(load(model))}
    if as_json:
        click.echo(json.dumps(found))
        return
    facts = {
        "format": f"{found['format']}, version {found['format_version']}",
        "size": f"{found['size_bytes'] / 1000:,.1f} KB",
        **{f"  {part}": f"{size / 1000:,.1f} KB" for part, size in found["parts"].items()},
        "fingerprint": found["fingerprint"],
        **({"locale": found["locale"]} if found["locale"] else {}),
        **{name: f"{value:,}" if isinstance(value, int) else str(value) for name, value in found["training"].items()},
        "threshold": f"{found['threshold']:.2f}",
    }
    print_table((model, ""), list(facts.items()))
    if found["intents"]:
        click.secho("\nIntents, and their slots", bold=True)
    for intent in found["intents"]:
        click.echo(printable(f"  {intent}: {', '.join(found['intent_slots'][intent])}".removesuffix(": ")))
    if found["slots"]:
        click.echo()
        print_table(
            ("Slot", "Role", "Kind", "Prefers"), [[part or "" for part in slot.values()] for slot in found["slots"]]
        )
