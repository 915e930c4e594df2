"""What the tools return. Long lists are cut, since every word costs the client's model some context."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from optimal.api import Advice, Explanation
from optimal.background.tips import Tips
from optimal.base.files import file_name
from optimal.puzzle.answers import TURNS, Language
from optimal.puzzle.session import Session
from optimal.puzzle.stats import Stats

WORDS_LISTED = 50
BRANCHES_LISTED = 20
WORDS_A_BRANCH = 5

Kind = Literal["daily", "practice"]


@dataclass(frozen=True)
class Guess:
    guess: str
    spelling: Annotated[str, Field(description="The word with its accents.")]
    colours: Annotated[str, Field(description="G: right place. Y: elsewhere in the word. B: no more of this letter.")]


@dataclass(frozen=True)
class GameState:
    language: Language
    kind: Kind
    date: Annotated[str | None, Field(description="The day of a daily puzzle.")]
    number: int | None
    hard: bool
    status: Literal["playing", "won", "lost"]
    rows: list[Guess]
    guesses_left: int
    letters: Annotated[dict[str, str], Field(description="The best colour that each played letter has had.")]
    answer: Annotated[str | None, Field(description="Null until the game ends.")]
    share: Annotated[str | None, Field(description="The share squares. Null until the game ends.")]
    stats: Annotated[Stats, Field(description="Of this language's daily puzzles.")]
    notices: list[str]


def game_state(session: Session) -> GameState:
    board = session.board
    notices = [
        f"The saved game was damaged, and is kept as {file_name(path)}." for path in session.store.take_damaged()
    ]
    if session.outdated:
        notices.append("This is not today's puzzle. start_game opens today's.")
    if session.settings.hard and not board.hard and not board.over:
        notices.append("Hard mode starts with the next board: this one was begun without it.")
    return GameState(
        language=board.language,
        kind="daily" if board.day else "practice",
        date=board.day.isoformat() if board.day else None,
        number=board.number,
        hard=board.hard,
        status="won" if board.won else "lost" if board.over else "playing",
        rows=[Guess(guess, board.game.display(guess), colours) for guess, colours in board.rows],
        guesses_left=0 if board.over else TURNS - len(board.rows),
        letters=dict(sorted(board.letters.items())),
        answer=board.answer and board.game.display(board.answer),
        share=board.share() if board.over else None,
        stats=session.stats,
        notices=notices,
    )


def advice_json(advice: Advice) -> dict[str, Any]:
    """The keys of `optimal next --json`. `likelihoods` is left out where they are all equal."""
    candidates, also_fit = advice.candidates[:WORDS_LISTED], advice.also_fit[:WORDS_LISTED]
    reply = advice.to_dict() | {
        "candidates": list(candidates),
        "likelihoods": list(advice.likelihoods[:WORDS_LISTED]),
        "also_fit": list(also_fit),
        "missed": list(advice.missed[:WORDS_LISTED]),
        "also_fit_count": len(advice.also_fit),
        "spellings": _spellings(advice.spellings, [advice.guess, *candidates, *also_fit]),
    }
    if len(set(advice.likelihoods)) < 2:
        del reply["likelihoods"]
    if advice.explanation:
        reply["explanation"] = explanation_json(advice.explanation)
    return reply


def explanation_json(explanation: Explanation) -> dict[str, Any]:
    shown = explanation.branches[:BRANCHES_LISTED]
    words = [word for branch in shown for word in (branch.follow_up, *branch.answers[:WORDS_A_BRANCH])]
    return explanation.to_dict() | {
        "branches": [branch.to_dict() | {"answers": list(branch.answers[:WORDS_A_BRANCH])} for branch in shown],
        "branch_count": len(explanation.branches),
        "spellings": _spellings(explanation.spellings, [explanation.guess, *words]),
    }


def tips_json(tips: Tips) -> dict[str, Any]:
    assert tips.advice
    assert tips.explanation
    assert tips.alternatives
    reply = advice_json(tips.advice)
    del reply["also_fit"], reply["also_fit_count"]  # This game's answers are all on the list.
    return reply | {
        "path": [step.to_dict() for step in tips.path],
        "explanation": explanation_json(tips.explanation),
        "alternatives": tips.alternatives.to_dict(),
    }


def _spellings(spellings: dict[str, str], words: list[str | None]) -> dict[str, str]:
    return {word: spellings[word] for word in words if word in spellings}
