"""Cut-down games, and ways to run the command on them."""

import json
import re
from functools import cache

from click.testing import CliRunner

from optimal import Game
from optimal.cli.main import main

IGHT = ["eight", "fight", "light", "might", "night", "right", "sight", "tight"]


@cache
def sample(answer_step, guess_step=None):
    """Every n-th of the original answers, and of its guesses."""
    full = Game.named("original")
    return Game(full.answers[::answer_step], full.guesses[::guess_step] if guess_step else ())


@cache
def endless():
    """A game in which no opener can be searched to its end in a test's time."""
    return Game(Game.named("all").answers[::3], max_depth=8)


def write(path, words):
    path.write_text("".join(f"{word}\n" for word in words), encoding="utf-8")
    return str(path)


def files(folder, game):
    """The options that name a game's lists, once they are saved in the folder."""
    answers, guesses = write(folder / "answers.txt", game.answers), write(folder / "guesses.txt", game.guesses)
    return ["--answers", answers, "--guesses", guesses, "--max-depth", game.max_depth]


def run(*arguments, code=0, **options):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)
    assert result.exit_code == code, result.output
    return result


def report(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


def refusal(*arguments):
    """The one line with which the command turns down bad input."""
    result = run(*arguments, code=2)
    assert result.stdout == ""
    (line,) = after_reading(result.stderr)
    return line


def after_reading(stderr):
    """The lines of stderr, less those that show what each list held."""
    return [line for line in stderr.splitlines() if not re.search(r": read [\d,]+ (answer|guess)", line)]
