"""Writes sizes and times that lie a thousandfold apart, as a device's and a server's do."""


def size(count: int) -> str:
    """Of bytes."""
    return f"{count / 1e3:,.1f} KB" if count < 999_950 else f"{count / 1e6:,.1f} MB"


def duration(seconds: float) -> str:
    return f"{seconds * 1e6:.0f} µs" if seconds < 999.5e-6 else f"{seconds * 1e3:,.1f} ms"
