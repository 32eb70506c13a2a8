"""The pretrained encoders that come with SoDA. tools/encoders makes them."""

from pathlib import Path

FOLDER = Path(__file__).parent
_SUFFIX = ".encoder"


def encoder_path(language: str, preset: str) -> Path:
    """Where it lies, if there is one."""
    return FOLDER / f"{language}-{preset}{_SUFFIX}"


def shipped_encoders() -> dict[tuple[str, str], Path]:
    """By language and preset."""
    names = {path: path.stem.partition("-") for path in sorted(FOLDER.glob(f"*{_SUFFIX}"))}
    return {(language, preset): path for path, (language, _, preset) in names.items()}
