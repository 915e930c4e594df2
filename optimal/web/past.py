"""The routes that keep the user's record of the daily game's answers."""

from contextlib import suppress

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from optimal.api.past import add_past, remove_past, solve_ahead
from optimal.background.jobs import QueueFullError
from optimal.game.daily.answers import PastAnswer
from optimal.game.daily.past import Past
from optimal.web.schemas import Word
from optimal.web.service import Shared

router = APIRouter(prefix="/api")


class DatedWord(BaseModel):
    date: str | None
    word: str


class PastQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    word: Word
    date: Word | None = Field(default=None, description="As 2026-06-30. Default: today to add, and any day to remove.")


class PastInfo(BaseModel):
    through: str | None = Field(description="The day of the latest known answer.")
    summary: str
    own: list[DatedWord] = Field(description="The answers that the shipped history lacks.")


class PastChange(BaseModel):
    message: str
    added: list[DatedWord] = []
    removed: list[DatedWord] = []
    past: PastInfo


def _dated(answers: tuple[PastAnswer, ...]) -> list[DatedWord]:
    return [DatedWord.model_validate(answer.to_dict()) for answer in answers]


def past_info(past: Past) -> PastInfo:
    return PastInfo(through=str(past.through) if past.through else None, summary=past.summary, own=_dated(past.own))


@router.post("/past", summary="Record an answer of the daily game")
def add_answer(query: PastQuery, service: Shared) -> PastChange:
    """It is written to the state folder of whoever runs the server, as by `optimal past add`."""
    change = add_past(query.word, query.date or "today")
    with suppress(QueueFullError):
        service.solves.submit(lambda _: solve_ahead(), service.time_limit)
    return PastChange(message=change.message, added=_dated(change.answers), past=past_info(service.library.past()))


@router.post("/past/remove", summary="Take an answer out of the record")
def remove_answer(query: PastQuery, service: Shared) -> PastChange:
    change = remove_past(query.word, query.date or None)
    return PastChange(message=change.message, removed=_dated(change.answers), past=past_info(service.library.past()))
