"""`review`: one game, judged move by move."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Unpack

from optimal.api.options import SearchOptions, check_call, open_budget, resources
from optimal.coach import grades
from optimal.coach.advice import advise_at
from optimal.coach.opening import read_aim
from optimal.coach.position import locate
from optimal.coach.record import Record
from optimal.coach.review import Move, Scores, score_moves
from optimal.coach.search import Planner
from optimal.coach.standings import BORROWED, Ladder, OpenerPlace
from optimal.coach.transcript import read_game
from optimal.game.aim import Aim, Opening
from optimal.game.feedback import score
from optimal.game.game import Game
from optimal.game.letters import upper
from optimal.game.paste import Rows
from optimal.game.rules import Mode, Row
from optimal.game.titles import list_title
from optimal.solver.run.budget import Budget
from optimal.tree import notebook

REVIEW_SECONDS = 10.0
"""The usual time limit for a whole game."""


@dataclass(frozen=True)
class Review(Record):
    """`loss + luck == score - par`."""

    _DERIVED = ("skill", "luck_words", "share")

    moves: tuple[Move, ...]
    outcome: str
    """won, lost or unfinished."""
    answer: str | None
    playthrough: tuple[str, ...] | None
    """The guesses that the advice takes on the answer, if that is known."""
    score: float
    """The guesses made, and in a game that was not won, those still expected."""
    par: float
    loss: float
    luck: float
    exact: bool
    blamed: int | None
    """In a game that best play would have won, the number of the guess that gave the win up."""
    mode: str
    max_depth: int
    word_list: str
    spellings: dict[str, str]
    notices: tuple[str, ...]
    opener_place: OpenerPlace | None = None
    """Where the first guess stands among all openers, if their table is shipped."""

    @property
    def skill(self) -> int:
        """That of the average loss."""
        return grades.skill(sum(max(0, move.loss) for move in self.moves) / len(self.moves))

    @property
    def luck_words(self) -> str:
        return grades.luck_words(self.luck)

    @property
    def share(self) -> str:
        """A text that gives away no more of the answer than the game's own grid."""
        turns = {"won": len(self.moves), "lost": "X"}.get(self.outcome, "?")
        heading = f"Review {turns}/{self.max_depth}{'*' * (self.mode != 'normal')}"
        moves = [(move.colours, move.skill, move.luck_words, move.remaining_after) for move in self.moves]
        return grades.share_text(f"{heading}: skill {self.skill}, {self.luck_words}", moves)

    def _repr_html_(self) -> str:
        most = max(max(abs(move.loss), abs(move.luck)) for move in self.moves)
        rows = [
            (
                notebook.tiles(upper(str(self.spellings.get(move.guess, move.guess))), move.colours),
                move.remaining,
                upper(str(self.spellings.get(move.best, move.best))),
                move.skill,
                f"{move.loss:.3f}",
                notebook.bar(move.loss, most, notebook.RED),
                f"{move.luck:+.3f}",
                notebook.bar(abs(move.luck), most, notebook.GREEN if move.luck < 0 else notebook.YELLOW),
                "; ".join((move.luck_words, *move.notes)),
            )
            for move in self.moves
        ]
        return notebook.card(
            f"{self.outcome.capitalize()}: score {self.score:.3f}, par {self.par:.3f}",
            f"{self.loss:+.3f} loss, {self.luck:+.3f} luck (negative is lucky), in {self.mode} mode.",
            notebook.table(["Guess", "Answers", "Best", "Skill", "Loss", "", "Luck", "", ""], rows),
            *self.notices,
        )


def review(
    game: Game,
    played: Rows,
    *,
    answer: str | None = None,
    share: str | None = None,
    mode: Mode | None = None,
    opener: Opening | None = None,
    **options: Unpack[SearchOptions],
) -> Review:
    """Score each move of a finished or unfinished game. The `time_limit` is 10 seconds unless given.

    `played` is the guesses, with or without their colours, or a pasted text. Missing colours come from the `share`
    grid, or else from the `answer`, which is the last guess if nothing else gives it. A grid marked * turns normal
    mode into hard, unless `mode` is given. The words of `opener` are taken as given, and par is that of playing them.
    On `daily` the game is taken for today's, unless `as_of` or the number in its share names another day.
    """
    check_call(game, options)
    asked = read_aim(game, opener)
    game, rows, answer, notices = read_game(game, played, answer, share, mode)
    kept = Aim(asked.opening[: asked.departure(rows, game.mode)])
    end = locate(game, rows, answer, aim=kept)
    positions = [*(locate(game, rows[:turn], answer, aim=kept) for turn in range(len(rows))), end]
    planners = [Planner(position, **resources(options)) for position in positions]
    with open_budget(game, options, REVIEW_SECONDS) as budget:
        moves, taken, par, exact, blamed = scores = score_moves(planners, budget)
        notices += [*end.notices, *_opening_notices(game, asked, kept), *_notices(planners[0], scores)]
        playthrough = _playthrough(planners[0], moves[0].best, answer, budget, notices) if answer else None
    loss, ladder = sum(move.loss for move in moves), Ladder(game)
    place = ladder.place(rows[0][0]) if ladder and game.is_guess(rows[0][0]) else None
    return Review(
        moves=tuple(moves),
        outcome="won" if end.won else "lost" if end.over else "unfinished",
        answer=answer,
        playthrough=playthrough,
        score=float(taken),
        par=float(par),
        loss=loss,
        luck=float(taken - par) - loss,
        exact=exact,
        blamed=blamed,
        mode=game.mode,
        max_depth=game.max_depth,
        word_list=list_title(game),
        spellings=end.spellings([*(playthrough or ()), *(word for move in moves for word in (move.guess, move.best))]),
        notices=(*notices, *[BORROWED] * bool(place and ladder.borrowed)),
        opener_place=place,
    )


def _playthrough(start: Planner, opener: str, answer: str, budget: Budget, notices: list[str]) -> tuple[str, ...]:
    """Follow the advice until it wins or runs out of guesses."""
    game, aim = start.position.game, start.position.aim
    rows: list[Row] = [(opener, score(opener, answer))]
    cut_short = False
    while not (position := locate(game, rows, answer, aim=aim)).over:
        advice = advise_at(start.at(position), budget.share(0.5))
        assert advice.guess
        rows.append((advice.guess, score(advice.guess, answer)))
        cut_short |= advice.status == "bounded"
    notices += ["The time ran out, so the playthrough is the best play found, and is not proven."] * cut_short
    return tuple(guess for guess, _ in rows)


def _opening_notices(game: Game, asked: Aim, kept: Aim) -> Iterator[str]:
    if (turn := len(kept.opening)) < len(asked.opening):
        word = game.capitals(asked.opening[turn])
        yield f"Guess {turn + 1} was not {word}, so from there on every guess is judged as a free choice."
    if kept.opener:
        yield f"The opening {game.capitals(kept.opener)} is taken as given: it has no loss, and par includes it."
        start = locate(game)
        if (free := Planner(start).stored) and free.total and free.guess not in (None, kept.opener):
            yield f"With no fixed opening, par is {free.total / start.mass:.3f}."


def _notices(start: Planner, scores: Scores) -> Iterator[str]:
    game, moves = start.position.game, scores.moves
    for turn, move in enumerate(moves, 1):
        if move.forfeits:
            guess, best = game.capitals(move.guess), game.capitals(move.best)
            charged = ", so what followed counts as its loss" * (turn == scores.blamed)
            yield f"Guess {turn}, {guess}, gave up the win that {best} guaranteed{charged}."
    if any(not move.guaranteed for move in moves):
        yield "Where no win can be guaranteed, the loss is the chance of winning that a guess gave up."
    unproven = not game.past.is_shipped if game.past and game.name else not (start.stored or moves[0].exact)
    if game.default_opener and unproven and not start.position.fixed:
        yield f"No opener is proven best for this game, so par is that of {game.capitals(moves[0].best)}."
    if not scores.exact:
        yield "Not every search was exhaustive, so some figures are estimates, with brackets."
