"""The entry point: finds the subcommand, and turns errors into messages."""

import importlib
import io
import os
import sys
from pathlib import Path

import click

from soda.cli.tables import printable
from soda.errors import SodaError

# The summaries stand here so that `soda --help` imports no subcommand.
COMMANDS = {
    "train": "Train a model on annotated sentences.",
    "export": "Write a trained model as .tflite, .onnx and .soda files.",
    "parse": "Find the intent and slots of sentences.",
    "eval": "Score a model on annotated sentences.",
    "bench": "Time models side by side.",
    "compare": "Compare models and servers: accuracy, size, speed, and when to ask a server.",
    "inspect": "Show what a model holds.",
    "data": "Check, convert and generate annotated sentences.",
    "pretrain": "Make an encoder for another language or field.",
    "teacher": "Train the large model that runs on a server.",
    "serve": "Answer HTTP requests with parses.",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"soda.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> object:
        # Windows gives a redirected output a code page, which lacks most characters.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        if "sample" in ctx.args and Path("sample").exists():
            click.echo("Warning: as MODEL or DATA, 'sample' is SoDA's own. For the one here, write ./sample.", err=True)
        try:
            return super().invoke(ctx)
        except SodaError as error:
            raise click.ClickException("\n".join(map(printable, str(error).split("\n")))) from error
        except BrokenPipeError:
            # Python flushes standard output once more as it exits, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(141)
        except OSError as error:
            raise click.ClickException(
                printable(f"{error.filename}: {error.strerror}" if error.filename else str(error))
            ) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="soda-nlu")
def main() -> None:
    """Train, export and run on-device models that find the intent and slots of a command.

    Try: soda parse sample "turn off the kitchen lights"
    """
