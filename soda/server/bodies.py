"""The bodies of requests, and how one is read."""

import asyncio
import codecs
from datetime import datetime
from typing import Annotated, Any, Literal, Self, TypeVar

from fastapi import HTTPException, Request
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from starlette.requests import ClientDisconnect

from soda.server.limits import LARGEST_BATCH, LARGEST_BODY, LONGEST_NAME, LONGEST_WAIT

Body = TypeVar("Body", bound=BaseModel)
_EXAMPLE = '{"text": "turn off the lights"}'
_Name = Annotated[str, Field(max_length=LONGEST_NAME)]


class ParseBody(BaseModel):
    # Pydantic makes an error for each wrong item and each forbidden field, and a body has room for 500,000 of them.
    # So lists fail fast, and unknown fields are let in, to be refused at the first.
    model_config = ConfigDict(strict=True, extra="allow", json_schema_extra={"additionalProperties": False})

    text: str | Annotated[list[str], Field(fail_fast=True)] = Field(
        description=f"A sentence, or a list of at most {LARGEST_BATCH}.", examples=["turn off the kitchen lights"]
    )
    model: str | None = Field(None, description="A name from /models. By default, the first.")
    intents: Annotated[list[_Name], Field(fail_fast=True)] | None = Field(
        None, description="Limits the choice of intent."
    )
    expect: _Name | None = Field(None, description="The slot that the app has just asked for.")
    threshold: float | None = Field(None, description="Takes the place of the model's own.")
    now: datetime | None = Field(None, description="The user's local time. By default, the server's.")
    prefer: Literal["future", "past"] | None = Field(None, description="Whether 'Friday' is the next or the last.")

    @model_validator(mode="after")
    def _refuse_unknown_fields(self) -> Self:
        if self.model_extra:
            field = next(iter(self.model_extra))[:40]
            raise HTTPException(422, f"There is no field {field!r}. There are: {', '.join(ParseBody.model_fields)}.")
        return self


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
        field = first["loc"][0]
        batches = ", or a list of strings" * (first["loc"] == ("text", "str"))
        raise HTTPException(422, f"{field}: {first['msg']}{batches}.") from None
