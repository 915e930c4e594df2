"""What requests may hold. Every text and list is bounded, and an unknown key is an error."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from optimal.api import STRATEGIES
from optimal.base.limits import MAX_DEPTH, MAX_LENGTH, MIN_LENGTH
from optimal.game.aim import Objective
from optimal.game.alphabet import Letters
from optimal.game.rules import Mode
from optimal.web.library import GameKey

MAX_SECONDS = 60

Word = Annotated[str, Field(max_length=64)]
RowText = Annotated[str, Field(max_length=400)]
PasteField = Annotated[str, Field(max_length=10_000)]
HistoryField = Annotated[
    list[RowText | tuple[Word, RowText]],
    Field(max_length=MAX_DEPTH, description="Rows as GUESS:COLOURS or as pairs.", examples=[["salet:BYBBB"]]),
]
Seconds = Annotated[
    float | None,
    Field(gt=0, le=MAX_SECONDS, description="Seconds, after which a search returns its best so far."),
]


class Problem(BaseModel):
    """Every error."""

    error: str = Field(description="The cause and the fix.")
    row: int | None = Field(description="The row of the history that caused it, counted from 0.")
    suspects: list[tuple[int, str]] = Field(default=[], description="Rows that may be mistyped, with likely colours.")


class GameQuery(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    words: Word = Field(default="original", description="The id of a list in /api/catalog.")
    mode: Mode = "normal"
    max_depth: int = Field(default=6, ge=1, le=MAX_DEPTH)
    opener: RowText | None = Field(default=None, description="Fixed first words.", examples=["parse,clint"])
    objective: Objective = Field(default="total", description="wins: the most wins within max_depth.")

    @property
    def choice(self) -> GameKey:
        return GameKey(self.words, self.mode, self.max_depth, self.opener or None, self.objective)

    @property
    def aim(self) -> dict[str, Any]:
        return {"opener": self.opener or None, "objective": self.objective}

    @classmethod
    def of(cls, choice: GameKey) -> Self:
        """An opener and an objective are set only where the game has them."""
        return cls(
            **{key: value for key, value in choice._asdict().items() if value != GameKey._field_defaults.get(key, ())}
        )


class OpenerQuery(GameQuery):
    word: list[Word] = Field(default=[], max_length=50, description="An opener to look up. It may be repeated.")
    top: int | None = Field(default=None, ge=1, le=1000, description="How many of the best to list, without `word`.")


class PositionQuery(GameQuery):
    history: HistoryField = []
    time_limit: Seconds = None


class NextQuery(PositionQuery):
    strategy: Annotated[Word, Field(description=f"optimal, {', '.join(STRATEGIES)}.")] = "optimal"
    all_guesses: bool = Field(default=False, description="Let a greedy strategy use every legal guess.")


class HintQuery(NextQuery):
    level: int = Field(default=1, description="1 the answers left, 2 a letter to try, 3 the best guess's letters.")


class ExplainQuery(NextQuery):
    guess: Word


class AlternativesQuery(PositionQuery):
    count: int = Field(default=10, ge=1, le=100)
    first: Word | None = Field(default=None, description="The guess that leads among its ties.")


class RowsQuery(GameQuery):
    text: PasteField


class ReviewQuery(PositionQuery):
    text: PasteField = Field(default="", description="A pasted game: guesses, with or without colours or a share grid.")
    answer: Word | None = None


class TreeQuery(GameQuery):
    history: HistoryField = []
    answer: Word | None = Field(default=None, description="Go to where this answer is won, whatever the history.")


class FileQuery(GameQuery):
    format: Literal["parquet", "html"] = Field(default="parquet", description="html is the one-file player.")


class ListQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str = Field(default="your list", min_length=1, max_length=255, description="A label. It is never opened.")
    guesses: Word | None = Field(default=None, description="The id of a list whose words are legal guesses too.")
    column: Word | None = Field(default=None, description="The column of words: its name or number.")
    weights: Word | None = Field(default=None, description="The column of weights, or none.")
    fold_accents: bool = False
    guesses_column: Word | None = Field(default=None, description="A column of the same file with more guesses.")
    decimal_mark: Literal[".", ","] | None = None
    length: int | None = Field(default=None, ge=MIN_LENGTH, le=MAX_LENGTH, description="Keep only such words.")
    letters: Letters = Field(default="nfc", description="What one tile is.")
    symbols: Word | None = Field(default=None, description="Characters that are letters too.")
    keep_letters: Word | None = Field(default=None, description="Letters that fold_accents leaves alone.")
    tiles: Word | None = Field(default=None, description="Groups of letters that are one tile each, as ij,ll.")
    encoding: Word | None = Field(default=None, description="The file's encoding, where the detected one is wrong.")


class SolveEvent(BaseModel):
    """One line of /api/solve. The last has a `status` other than running."""

    status: Literal["running", "optimal", "bounded", "infeasible", "error"]
    stage: str | None = None
    fraction: float | None = Field(default=None, description="How much of the stage is done.")
    opener: str | None = None
    total: int | float | None = None
    average: float | None = None
    lower_bound: int | float | None = None
    misses: int | float | None = Field(default=None, description="For the most wins, `lower_bound` is about these.")
    best_opener: bool | None = Field(default=None, description="Whether every opener was searched, or one was given.")
    error: str | None = None
