"""A user's opening and objective, checked against a game."""

from optimal.coach.position import is_newer, unlisted_guess
from optimal.game.aim import Aim, Objective, Opening, opening_words, require_objective
from optimal.game.errors import InputError, notice
from optimal.game.game import Game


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
