"""The table of what an app would do, which `soda eval` and `soda compare` share."""

from collections.abc import Mapping

from soda.cli.tables import print_table
from soda.evaluation.metrics import Actions


def print_actions(heading: str, rows: Mapping[str, Actions | None]) -> None:
    """A row that is None is left out."""
    cells = []
    for name, actions in rows.items():
        if actions is not None:
            counts = actions.acted_rightly, actions.acted_wrongly, actions.rejected
            shares = [f"{count:,} ({count / actions.sentences:.1%})" for count in counts]
            cells.append([name, f"{actions.sentences:,}", *shares])
    print_table((heading, "Sentences", "Acted on rightly", "Acted on wrongly", "Rejected"), cells)
