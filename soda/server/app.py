"""The routes. docs/teacher-and-server.md describes them."""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from soda.errors import SettingError, TextError
from soda.runtime.results import Parse
from soda.server import page
from soda.server.bodies import ParseBody, SentenceBody, documented, read_body
from soda.server.limits import LARGEST_BATCH
from soda.server.rasa import rasa_answer
from soda.server.served import OverloadError, ServedModel

_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


@dataclass
class ModelSummary:
    name: str
    size: int  # bytes
    fingerprint: str
    intents: list[str]
    slots: list[str]


@dataclass
class Refusal:
    detail: str


_REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "The request is at fault, and `detail` says how."},
    503: {"model": Refusal, "description": "The model is busy. Try again after `Retry-After` seconds."},
}


def create_app(models: Sequence[ServedModel], token: str | None = None) -> FastAPI:
    """With a `token`, only /health, the empty page and the OpenAPI description are open to all."""
    # FastAPI's own documentation pages load scripts from elsewhere.
    app = FastAPI(title="SoDA", version="1", docs_url=None, redoc_url=None)
    app.add_exception_handler(TextError, _refuse)
    app.add_exception_handler(SettingError, _refuse)
    app.add_exception_handler(OverloadError, _shed)
    by_name = {model.name: model for model in models}

    def pick(name: str | None) -> ServedModel:
        if name is not None and name not in by_name:
            raise HTTPException(404, f"There is no model {name[:80]!r}. There are: {', '.join(by_name)}.")
        return models[0] if name is None else by_name[name]

    async def authorize(request: Request, bearer: _Bearer) -> None:
        in_address = request.query_params.get("token", "") if request.scope["route"].name == "parse_like_rasa" else ""
        if token and not secrets.compare_digest(
            (bearer.credentials if bearer else in_address).encode(), token.encode()
        ):
            detail = "The token is missing or wrong. Send the header 'Authorization: Bearer TOKEN'."
            raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})

    guarded: dict[str, Any] = {"dependencies": [Depends(authorize)] if token else [], "responses": _REFUSALS}

    @app.post("/parse", response_model=Parse | list[Parse], openapi_extra=documented(ParseBody), **guarded)
    async def parse(request: Request) -> JSONResponse:
        """The parse of a sentence, or a list of parses for a list of sentences."""
        body = await read_body(request, ParseBody)
        if isinstance(body.text, list) and len(body.text) > LARGEST_BATCH:
            raise HTTPException(413, f"A batch may have {LARGEST_BATCH} sentences, and this has {len(body.text):,}.")
        model = pick(body.model)
        return await model.run(partial(_parse, model, body))

    @app.post("/model/parse", openapi_extra=documented(SentenceBody), **guarded)
    async def parse_like_rasa(request: Request, model: str | None = None) -> JSONResponse:
        """The parse in Rasa's shape. As with Rasa, the token may be given as `?token=`."""
        text, served = (await read_body(request, SentenceBody)).text, pick(model)
        return await served.run(lambda: JSONResponse(rasa_answer(served.parser, text)))

    @app.get("/models", **guarded)
    async def list_models() -> list[ModelSummary]:
        """The served models. The first is the default."""
        return [_summary(model) for model in models]

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers however busy the models are."""
        return {"status": "ok"}

    @app.get("/", include_in_schema=False)
    async def show_page() -> HTMLResponse:
        return HTMLResponse(page.whole_page(needs_token=bool(token)))

    @app.post("/page/parses", include_in_schema=False, **guarded)
    async def show_parses(request: Request) -> HTMLResponse:
        text = (await read_body(request, SentenceBody)).text
        # One after another, so that no model's time includes another's.
        cards = [await model.run(partial(page.card, model, text)) for model in models]
        return HTMLResponse(await asyncio.to_thread(page.side_by_side, cards))

    return app


def _parse(model: ServedModel, body: ParseBody) -> JSONResponse:
    intents = None if body.intents is None else list(dict.fromkeys(body.intents))
    parse = partial(
        model.parser.parse,
        intents=intents,
        expect=body.expect,
        threshold=body.threshold,
        now=body.now,
        prefer=body.prefer,
    )
    if isinstance(body.text, str):
        return JSONResponse(parse(body.text).to_dict())
    parses: list[dict[str, Any]] = []
    try:
        for text in body.text:
            parses.append(parse(text).to_dict())
    except TextError as error:
        raise TextError(f"text[{len(parses)}]: {error}") from error
    return JSONResponse(parses)


def _summary(model: ServedModel) -> ModelSummary:
    parser = model.parser
    return ModelSummary(model.name, model.size, parser.fingerprint, list(parser.intents), list(map(str, parser.slots)))


async def _refuse(request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, 422)


async def _shed(request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"detail": f"The model {str(error)!r} is busy. Try again soon."}, 503, {"Retry-After": "1"})
