"""The tips, the review, the statistics and the help, as rich text. The first three fit in 35 columns."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from rich.text import Text

from optimal.api import Advice, Alternatives, Explanation
from optimal.api.reviewing import Review
from optimal.background.tips import Tips
from optimal.puzzle.board import Board
from optimal.puzzle.stats import Stats
from optimal.tui.look import ACCENT, ALERT, KEY, MUTED, Look, clickable
from optimal.tui.texts import Texts

WIDTH = 35
CANDIDATES_SHOWN = 12
_BAR = 26

Lines = Iterable[Text | str]


def join(*sections: Lines) -> Text:
    """Sections, with a blank line between those that have any text."""
    texts = [Text("\n").join(Text.assemble(line) for line in section) for section in sections]
    return Text("\n\n").join(text for text in texts if text)


def note(text: str) -> Text:
    return Text.styled(text, MUTED)


def _heading(text: str) -> Text:
    return Text.styled(text, f"bold {ACCENT}")


def _table(rows: Sequence[Sequence[Text | str]], align: str, width: int = WIDTH) -> list[Text]:
    """Columns spread over the width, each aligned by its < or > in `align`."""
    sizes = [max(map(len, column)) for column in zip(*rows, strict=True)]
    gap = Text(" " * max(1, (width - sum(sizes)) // (len(sizes) - 1)))

    def pad(cell: Text | str, side: str, size: int) -> Text:
        space = " " * (size - len(cell))
        return Text.assemble(cell, space) if side == "<" else Text.assemble(space, cell)

    return [gap.join(map(pad, row, align, sizes)) for row in rows]


class Panels:
    """Writes about one board, in its language."""

    def __init__(self, board: Board, look: Look) -> None:
        self.board, self.look, self.say = board, look, Texts(board.language)

    def _word(self, word: str, style: str = "") -> Text:
        """A word that a click puts into the row."""
        text = Text.styled(self.board.game.capitals(word), style)
        text.stylize(clickable(f"fill('{word}')"))
        return text

    def _row(self, guess: str, colours: str) -> Text:
        shown = self.board.game.display(guess)
        return self.look.word(shown, colours) if self.look.colour else Text(f"{shown.upper()} {_marks(colours)}")

    def _columns(self, key: str) -> list[Text | str]:
        return [note(title) for title in self.say.each(key)]

    def tips(self, tips: Tips, waiting: str) -> Text:
        """What is known so far, with `waiting` in the place of the rest."""
        return join(
            self._left(tips),
            self._advice(tips.advice) if tips.advice else [],
            self._path(tips) if tips.path else [],
            self._alternatives(tips.alternatives) if tips.alternatives else [note(waiting)],
            self._branches(tips.explanation) if tips.explanation else [],
        )

    def _left(self, tips: Tips) -> Lines:
        say, count = self.say, len(tips.candidates)
        left = say("left_one") if count == 1 else say("left", say.number(count))
        yield Text.assemble((left, "bold"), note(f" · {say('bits', say.number(tips.bits, 1))}"))
        if tips.path:
            shown = tips.candidates if count <= CANDIDATES_SHOWN else tips.candidates[: CANDIDATES_SHOWN - 2]
            more = [note(say("more", say.number(count - len(shown))))] * (count > len(shown))
            yield Text(" ").join([*(self._word(word, MUTED) for word in shown), *more])

    def _advice(self, advice: Advice) -> Lines:
        say = self.say
        assert advice.guess is not None
        if advice.status == "infeasible":
            title = "gamble" if advice.proven else "best_so_far"
        else:
            title = "optimal" if advice.proven else "opener" if advice.status == "optimal" else "best_so_far"
        yield _heading(say(title))
        word = self._word(advice.guess, "bold reverse")
        word = Text.assemble((" ", "reverse"), word, (" ", "reverse"), "  ")
        if advice.expected is not None:
            yield word + say("expected", say.number(advice.expected, 3))
            yield note(" " * len(word) + say("worst", advice.worst))
        elif advice.win_chance is not None:
            yield word + say("win_chance", say.percent(advice.win_chance))
            yield Text.styled(say("no_guarantee"), ALERT)
        else:
            yield word

    def _path(self, tips: Tips) -> Lines:
        number = self.say.number
        rows: list[list[Text | str]] = [
            [self._row(step.guess, step.colours), number(step.remaining), number(step.bits_gained, 1, signed=True)]
            for step in tips.path
        ]
        return _table([[_heading(self.say("path")), *self._columns("path_columns")], *rows], "<>>")

    def _alternatives(self, ranking: Alternatives) -> Lines:
        say = self.say
        rows: list[list[Text | str]] = [
            [
                Text.assemble(
                    note(f"{'=' * row.tied + str(row.rank or '-'):>3} "), self._word(row.guess), "*" * row.can_win
                ),
                "-" if row.expected is None else say.number(row.expected, 3),
                str(row.worst or "-"),
                say.number(row.bits, 2),
            ]
            for row in ranking.guesses
        ]
        yield from _table([[_heading(say("alternatives")), *self._columns("alternative_columns")], *rows], "<>>>")
        if any(row.can_win for row in ranking.guesses):
            yield note(say("can_win"))
        if ranking.more_tied:
            yield note(say("more_tied", say.number(ranking.more_tied)))
        if not ranking.complete:
            yield note(say("incomplete" if ranking.guesses[0].rank else "unranked"))

    def _branches(self, explanation: Explanation) -> Lines:
        say, guess = self.say, explanation.guess
        rows: list[list[Text | str]] = [
            [
                self._row(guess, branch.colours) if self.look.colour else _marks(branch.colours),
                say.number(branch.count),
                say.percent(branch.probability),
                self.board.game.capitals(branch.follow_up or "") or (say("wins") if branch.expected == 0 else "-"),
            ]
            for branch in explanation.branches
        ]
        yield _heading(say("branches", self.board.game.capitals(guess)))
        yield from _table([self._columns("branch_columns"), *rows], "<>><")

    def result(self, review: Review | None, stats: Stats, waiting: str) -> Text:
        """What is shown once the game is over."""
        answer = self.board.answer
        assert answer is not None
        return join(
            [] if self.board.won else [Text.styled(self.say("lost", self.board.game.capitals(answer)), "bold")],
            self.board.share(self.look.squares).splitlines(),
            [_heading(self.say("against")), *(self._moves(review) if review else [note(waiting)])],
            self._account(review) if review else [],
            [_heading(self.say("stats_title")), self.stats(stats)] if self.board.day else [],
        )

    def _moves(self, review: Review) -> Lines:
        number = self.say.number
        rows: list[list[Text | str]] = [
            [
                self.look.word(self.board.game.display(move.guess), move.colours),
                number(move.remaining),
                self.board.game.capitals(move.best),
                "~" * (not move.exact) + number(move.loss, 2),
                number(move.luck, 2, signed=True),
            ]
            for move in review.moves
        ]
        return _table([self._columns("review_columns"), *rows], "<><>>")

    def _account(self, review: Review) -> Lines:
        say, about = self.say, "~" * (not review.exact)
        score = "score" if review.outcome == "won" else "score_lost"
        rows: list[list[Text | str]] = [
            [say("par"), about + say.number(review.par, 2)],
            [say("loss"), about + say.number(review.loss, 2, signed=True)],
            [say("luck"), about + say.number(review.luck, 2, signed=True)],
            [Text.styled(say(score), "bold"), Text.styled(say.number(review.score, 2), "bold")],
        ]
        yield from _table(rows, "<>")
        forfeits = [turn for turn, move in enumerate(review.moves, 1) if move.forfeits]
        yield from (Text.styled(say("forfeit", turn), ALERT) for turn in forfeits)
        if not review.exact:
            yield note(say("estimate"))
        elif not review.loss and not forfeits:
            yield Text.styled(say("flawless"), self.look.fill("G"))

    def stats(self, stats: Stats) -> Text:
        say, board = self.say, self.board
        won = f"{stats.won / stats.played:.0%}" if stats.played else "-"
        figures = [Text.styled(str(value), "bold") for value in (stats.played, won, stats.streak, stats.best_streak)]
        bars = []
        for turn, wins in enumerate(stats.distribution, 1):
            latest = board.recorded and board.won and turn == len(board.rows)
            size = max(1, round(_BAR * wins / max(stats.distribution))) if wins else 0
            bars.append(
                Text.assemble(f"{turn} ", ("█" * size, self.look.fill("G") if latest else KEY), note(f" {wins}"))
            )
        now = datetime.now()
        hours, minutes = divmod(24 * 60 - 60 * now.hour - now.minute, 60)
        average = [] if stats.average is None else [note(say("average", say.number(stats.average, 2)))]
        return join(
            _table([figures, self._columns("stats_columns")], "<<<<"),
            bars,
            [*average, note(say("next_daily", hours, minutes))],
        )

    def help(self, *, wide: bool) -> Text:
        say, word = self.say, self.say("help_word")
        legend = [
            Text.assemble(self.look.tile(letter, colour), "  ", say(f"help_{colour}", letter.upper()))
            for letter, colour in zip(word, "GYB", strict=False)
        ]
        cells = [cell for item in say.each("help_keys") for cell in item.split(":")]
        styled = [f" {cell}   " if place % 2 else _heading(cell) for place, cell in enumerate(cells)]
        across = 4 if wide else 2
        keys = _table([styled[at : at + across] for at in range(0, len(cells), across)], "><><"[:across], 0)
        return join([note(say("help_list")), say("help_rules")], legend, keys, [note(say("help_mouse"))])


def _marks(colours: str) -> str:
    return colours.replace("B", ".")
