"""Seeded games of ordinary play, as JSON Lines for `optimal review --games`.

    python scripts/make_games.py COUNT [SEED] [WORDS] > games.jsonl

The players are a model, not a record of anyone. Seven in ten open with a well-known word, and the others with one of
200 answers. After that they mostly try an answer that fits, and sometimes any valid word that fits, or any answer.
"""

import json
import random
import sys
from collections.abc import Iterator
from functools import cache

from optimal import Game
from optimal.game.feedback import fitting, score

OPENERS = ["adieu", "stare", "audio", "slate", "crane", "raise", "arise", "irate", "train", "great", "house", "least"]


def ordinary_games(game: Game, count: int, seed: int = 0) -> Iterator[dict[str, object]]:
    chance = random.Random(seed)
    own_openers, popularity = chance.sample(game.answers, 200), [1 / place for place in range(1, len(OPENERS) + 1)]

    @cache
    def after_opener(row: tuple[str, str]) -> tuple[list[str], list[str]]:
        return fitting(game.answers, [row]), fitting(game.guesses, [row])

    for answer in chance.choices(game.answers, list(game.units.values()), k=count):
        guesses = chance.choices(OPENERS, popularity) if chance.random() < 0.7 else [chance.choice(own_openers)]
        answers, words = after_opener((guesses[0], score(guesses[0], answer)))
        while guesses[-1] != answer and len(guesses) < game.max_depth:
            (pool,) = chance.choices([answers, words, game.answers], [75, 15, 10])
            guesses.append(chance.choice(pool))
            row = guesses[-1], score(guesses[-1], answer)
            answers, words = fitting(answers, [row]), fitting(words, [row])
        yield {"guesses": guesses, "answer": answer}


def main(count: str, seed: str = "0", words: str = "original") -> None:
    for played in ordinary_games(Game.named(words), int(count), int(seed)):
        print(json.dumps(played))


if __name__ == "__main__":
    main(*sys.argv[1:])
