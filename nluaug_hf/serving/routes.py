"""The HTTP routes: ours, Rasa's and the page."""

from hmac import compare_digest
from typing import Any, TypeVar

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.requests import ClientDisconnect

from ..core.errors import UsageError
from ..inference.interpreter import check_text, checked_texts
from .options import PAGE, TOKEN_VARIABLE
from .queueing import MAX_REQUEST_BYTES, ModelQueue, Refusal
from .rasa import RANKING_LENGTH, parsed, parsed_without_model

Body = TypeVar("Body", bound=BaseModel)


class ParseBody(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    text: str | None = None
    texts: list[str] | None = None
    top_k: int | None = None
    now: str | None = None
    timezone: str | None = None


class RasaBody(BaseModel):
    text: str
    token: str | None = None


def application(queue: ModelQueue, token: str | None) -> FastAPI:
    # FastAPI's own pages would load their scripts from another site.
    app = FastAPI(openapi_url=None, max_body_size=MAX_REQUEST_BYTES)
    html = PAGE.read_text(encoding="utf-8")

    def check_token(request: Request, in_body: str | None = None) -> None:
        if not token:
            return
        bearer = request.headers.get("authorization", "").partition(" ")[2]
        given = in_body or request.query_params.get("token") or bearer
        if not compare_digest(given.encode(), token.encode()):
            cause = f"Send the server's {TOKEN_VARIABLE} as `Authorization: Bearer TOKEN`."
            raise Refusal(401, cause)

    async def parse(request: Request) -> JSONResponse:
        check_token(request)
        body = await _body(request, ParseBody)
        options = body.model_dump(exclude={"text", "texts"}, exclude_none=True)
        if (body.text is None) == (body.texts is None):
            raise UsageError('Send either {"text": "..."} or {"texts": ["...", "..."]}.')
        if body.texts is not None:
            return JSONResponse(await queue.predict(checked_texts(body.texts), **options))
        check_text(body.text)
        return JSONResponse((await queue.predict([str(body.text)], **options))[0])

    async def parse_for_rasa(request: Request) -> JSONResponse:
        body = await _body(request, RasaBody)
        check_token(request, body.token)
        if answer := parsed_without_model(body.text):
            return JSONResponse(answer)
        check_text(body.text)
        (prediction,) = await queue.predict([body.text], top_k=RANKING_LENGTH)
        return JSONResponse(parsed(prediction, queue.model.spec))

    async def health(request: Request) -> JSONResponse:
        return JSONResponse({"status": "ok", "waiting": queue.waiting})

    async def page(request: Request) -> HTMLResponse:
        return HTMLResponse(html)

    # As plain routes, they skip FastAPI's injection of arguments, which they do not need.
    app.add_route("/parse", parse, ["POST"])
    app.add_route("/model/parse", parse_for_rasa, ["POST"])
    app.add_route("/health", health)
    app.add_route("/", page)
    app.add_exception_handler(UsageError, _refused)
    return app


async def _body(request: Request, kind: type[Body]) -> Body:
    """Read as JSON whatever its content type, since `curl -d` calls every body a form."""
    try:
        return kind.model_validate_json(await request.body())
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"])) or "the body"
        raise UsageError(f"{place}: {problem['msg']}") from None
    except ClientDisconnect:
        raise UsageError("The body was cut short.") from None


async def _refused(request: Request, error: Any) -> JSONResponse:
    status = error.status if isinstance(error, Refusal) else 400
    headers = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}.get(status)
    # `detail` is also where FastAPI puts the causes of its own refusals.
    return JSONResponse({"detail": str(error)}, status, headers)
