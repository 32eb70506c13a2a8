"""What people say about anything at all, one sentence a line, from which a model learns what is not its business.

A language model wrote them, for this project. A sentence that is also in a benchmark was taken out.
"""

from pathlib import Path

from soda.locales.tags import language_of


def everyday_sentences(locale: str | None) -> list[str]:
    """Empty for a language that has none."""
    path = Path(__file__).with_name(f"{language_of(locale)}.txt")
    return path.read_text(encoding="utf-8").splitlines() if path.is_file() else []
