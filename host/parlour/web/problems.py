"""Whatever goes wrong, the answer is {"detail": words for a person}."""

from collections.abc import Awaitable, Callable

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from parlour.errors import InputError, explain
from parlour.games.game import Refused
from parlour.seating.errors import Ambiguous, Needs, NotAllowed, NotFound, TooOften
from parlour.store.errors import GameDamaged, JournalDamaged, JournalError

_LONGEST_PLACE = 60


def answer_problems(app: FastAPI, trouble: Callable[[], str | None] = lambda: None) -> None:
    """`trouble` says why the last write failed."""
    app.add_exception_handler(InputError, _answering(400, str))
    app.add_exception_handler(NotAllowed, _answering(403, str))
    app.add_exception_handler(NotFound, _answering(404, str))
    app.add_exception_handler(TooOften, _answering(429, str))
    app.add_exception_handler(Ambiguous, _answering(422, str))
    app.add_exception_handler(Refused, _answering(409, str))
    app.add_exception_handler(RequestValidationError, _answering(422, _first_mistake))
    app.add_exception_handler(GameDamaged, _answering(409, str))
    app.add_exception_handler(JournalDamaged, _answering(503, str))
    app.add_exception_handler(
        JournalError, _answering(503, lambda error: trouble() or f"That cannot be saved ({error}).")
    )


def _answering(status: int, words: Callable[[Exception], str]) -> Callable[[Request, Exception], Awaitable[Response]]:
    async def answer(_: Request, error: Exception) -> Response:
        headers = {"Retry-After": str(error.wait_s)} if isinstance(error, TooOften) else None
        more = {"needs": error.what} if isinstance(error, Needs) else {}
        return JSONResponse({"detail": words(error).encode(errors="replace").decode(), **more}, status, headers)

    return answer


def _first_mistake(error: Exception) -> str:
    assert isinstance(error, RequestValidationError)
    mistake = error.errors()[0]
    if mistake["type"] == "json_invalid":
        return "The request is not valid JSON."
    place = ".".join(map(str, mistake["loc"][1:]))[:_LONGEST_PLACE]
    return f"{place or 'The request'} {explain(mistake)}"
