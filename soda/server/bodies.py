"""The bodies of requests, and how one is read."""

import asyncio
import codecs
from datetime import datetime
from typing import Annotated, Any, TypeVar

from fastapi import HTTPException, Request
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.requests import ClientDisconnect

from soda.server.limits import LARGEST_BATCH, LARGEST_BODY, LONGEST_WAIT

Body = TypeVar("Body", bound=BaseModel)
_EXAMPLE = '{"text": "turn off the lights"}'


class ParseBody(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    text: str | Annotated[list[str], Field(fail_fast=True)] = Field(
        description=f"A sentence, or a list of at most {LARGEST_BATCH}.", examples=["turn off the kitchen lights"]
    )
    model: str | None = Field(None, description="A name from /models. By default, the first.")
    intents: list[str] | None = Field(None, description="Limits the choice of intent.")
    expect: str | None = Field(None, description="The slot that the app has just asked for.")
    threshold: float | None = Field(None, description="Takes the place of the model's own.")
    now: datetime | None = Field(None, description="The user's local time. By default, the server's.")


class SentenceBody(BaseModel):
    """Other fields, such as Rasa's message_id, are ignored."""

    model_config = ConfigDict(strict=True)

    text: str


def documented(body: type[BaseModel]) -> dict[str, Any]:
    """What OpenAPI says of a route that calls `read_body`."""
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": body.model_json_schema()}}}}


async def read_body(request: Request, body: type[Body]) -> Body:
    """Takes JSON whatever the Content-Type, which `curl -d` and many Rasa clients do not set."""
    content = bytearray()
    try:
        async with asyncio.timeout(LONGEST_WAIT):
            async for chunk in request.stream():
                content += chunk
                if max(len(content), int(request.headers.get("content-length", 0))) > LARGEST_BODY:
                    raise HTTPException(413, f"A body may have {LARGEST_BODY:,} bytes. Send fewer sentences at a time.")
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, f"The body did not arrive within {LONGEST_WAIT} seconds.") from None
    try:
        return body.model_validate_json(content.removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        first = error.errors(include_input=False, include_url=False)[0]
        if not first["loc"]:
            raise HTTPException(400, f"{first['msg']}. The body must be JSON in UTF-8, like {_EXAMPLE}.") from None
        field = str(first["loc"][0])[:40]
        if first["type"] == "extra_forbidden":
            raise HTTPException(
                422, f"There is no field {field!r}. There are: {', '.join(body.model_fields)}."
            ) from None
        batches = ", or a list of strings" * (first["loc"] == ("text", "str"))
        raise HTTPException(422, f"{field}: {first['msg']}{batches}.") from None
