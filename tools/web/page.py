"""Joins the page of `soda export --web` into one file, which lacks only the model and the WebAssembly."""

import hashlib
from base64 import b64encode
from pathlib import Path

from tools.web.programs import PACKAGE, bundle


def sources() -> list[Path]:
    folders = PACKAGE / "page", PACKAGE / "src"
    files = [path for folder in folders for path in folder.iterdir() if path.suffix in (".ts", ".css", ".html")]
    return [*files, Path(__file__)]


def build() -> bytes:
    script, style = bundle("page/main.ts", "--format=iife"), bundle("page/page.css")
    # The browser itself then keeps the page from the network.
    policy = [
        "default-src 'none'",
        f"script-src {_allowing(script)} 'wasm-unsafe-eval'",
        f"style-src {_allowing(style)}",
        "img-src data:",
        "base-uri 'none'",
        "form-action 'none'",
    ]
    page = (PACKAGE / "page" / "index.html").read_text(encoding="utf-8")
    for name, content in {"policy": "; ".join(policy), "style": style, "script": script}.items():
        page = page.replace("{{" + name + "}}", content)
    return page.encode()


def _allowing(inline: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"
