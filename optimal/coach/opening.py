"""A user's opening and objective, checked against a game, and how the rows stand to them."""

from collections.abc import Iterator

from optimal.base.errors import InputError, notice
from optimal.coach.position import Position, is_newer, unlisted_guess
from optimal.game.aim import Aim, Objective, Opening, opening_words, require_objective
from optimal.game.game import Game
from optimal.game.rules import violation


def read_aim(game: Game, opener: Opening | None, objective: Objective = "total") -> Aim:
    """The opening as the game spells it. A word may come from a newer list, as it may when it is played."""
    require_objective(objective)
    words: list[str] = []
    for word in map(game.require_word, opening_words(opener)):
        if word in words:
            raise InputError(f"The opening has {game.capitals(word)} twice, which tells nothing new. Take one out.")
        words.append(word if game.is_guess(word) or is_newer(game, word) else game.require_guess(word))
    if len(words) > game.max_depth:
        raise InputError(
            f"The opening has {len(words)} words, and the depth limit is {game.max_depth}. "
            "Use fewer words, or raise the limit."
        )
    return Aim(tuple(words), objective)


def with_aim(game: Game, opener: Opening | None, objective: Objective = "total") -> tuple[Game, Aim]:
    """The aim, and the game to solve for it, in which the opening's words are all guesses."""
    aim = read_aim(game, opener, objective)
    newer = [word for word in aim.opening if not game.is_guess(word)]
    for word in newer:
        notice(unlisted_guess(game, word))
    return game.replace(guesses=(*game.guesses, *newer)) if newer else game, aim


def opening_notices(position: Position) -> Iterator[str]:
    """What advice has to say of the opening here."""
    game, history, opening = position.game, position.history, position.aim.opening
    if (
        not position.over
        and len(history) <= len(opening)
        and (turn := position.aim.departure(history, game.mode)) is not None
    ):
        yield f"Guess {turn + 1} was not {game.capitals(opening[turn])}, so the opening is no longer followed."
    if word := position.replaced:
        rule = violation(word, history, game.mode)
        yield f"{game.capitals(word)} is not allowed: {rule}. Another guess takes its turn."
    elif position.forced and len(position.answers) == 1 and position.forced not in position.answers:
        yield f"{game.capitals(position.answers[0])} is the one answer left: to win sooner, leave the opening."
