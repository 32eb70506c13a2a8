"""Prompts, and the replies beside them. They stay, so that nothing is asked twice."""

from collections.abc import Sequence
from pathlib import Path

from soda.data.generating.prompts import Prompt
from soda.data.reading.source import File
from soda.errors import DataError
from soda.files import Inputs, check_output_folder, write_atomically

LARGEST_REPLY = 1 << 20  # bytes

_GUIDE_NAME = "README-prompts.txt"
_GUIDE = """\
Each NAME.prompt.txt asks a language model for training sentences.
Give it to one, and save the whole reply beside it as NAME.reply.txt, in UTF-8.
Then run the same 'soda data generate' command again.
"""


class PromptFolder:
    def __init__(self, path: Path, prompts: Sequence[Prompt], inputs: Inputs) -> None:
        self.path = path
        own_files = [file(prompt).name for prompt in prompts for file in (self.prompt_file, self.reply_file)]
        check_output_folder(path, [_GUIDE_NAME, *own_files], inputs)

    def make(self) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path / _GUIDE_NAME, _GUIDE.encode())

    def prompt_file(self, prompt: Prompt) -> Path:
        return self.path / f"{prompt.name}.prompt.txt"

    def reply_file(self, prompt: Prompt) -> Path:
        return self.path / f"{prompt.name}.reply.txt"

    def has_changed(self, prompt: Prompt, text: str) -> bool:
        """Whether the folder holds another wording of the prompt than `text`."""
        file = self.prompt_file(prompt)
        return file.exists() and file.read_bytes().split() != text.encode().split()

    def has_reply(self, prompt: Prompt) -> bool:
        return self.reply_file(prompt).is_file() and self.reply_file(prompt).stat().st_size > 0

    def reply(self, prompt: Prompt) -> str:
        file = self.reply_file(prompt)
        if file.stat().st_size > LARGEST_REPLY:
            raise DataError(f"{file}: This is past the limit of {LARGEST_REPLY >> 20} MiB for a reply. Shorten it.")
        return "\n".join(File.on_disk(file).read().lines())

    def strays(self, prompts: Sequence[Prompt]) -> list[Path]:
        """Files that may be meant as replies, and belong to no prompt."""
        known = {self.reply_file(prompt) for prompt in prompts}
        files = sorted(path for path in self.path.iterdir() if path not in known and not path.name.startswith("."))
        return [path for path in files if path.name != _GUIDE_NAME and not path.name.endswith(".prompt.txt")]
