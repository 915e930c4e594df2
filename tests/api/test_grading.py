"""Many games at once get the figures that each gets alone."""

import csv
import io
import json
import random
import threading

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from optimal import Game, InputError, review
from optimal.api.grading import review_games, save_reviews
from optimal.coach import bulk
from optimal.game.feedback import fitting, score
from optimal.game.rules import legal_guesses
from optimal.solver.tasks import costs
from tests.solver.jobs import IGHT, sample

GAME = Game([*sample(40).answers, *IGHT, "crane", "slate"], [*sample(40, 100).guesses, "vigor"], max_depth=4)
GAMES = [{"guesses": ["crane", "light", "night"], "answer": "night"}, {"guesses": ["slate"], "answer": "crane"}]
FIGURES = ["guess", "colours", "remaining", "best", "loss", "luck", "consistent", "skill", "exact"]


def random_games(game, count):
    """Won, lost and unfinished, and some with an answer that is not listed."""
    chance = random.Random(0)
    for _ in range(count):
        answer, rows = chance.choice(chance.choice([game.answers, game.answers, IGHT, IGHT, game.guesses])), []
        for _ in range(chance.choice([2, game.max_depth, game.max_depth])):
            pools = [fitting(game.answers, rows) or [answer]] * 2 + [legal_guesses(game.guesses, rows, game.mode)]
            rows.append((guess := chance.choice(chance.choice(pools)), score(guess, answer)))
            if guess == answer:
                break
        yield [guess for guess, _ in rows], answer


def assert_equals_review(game, games, **options):
    rows = review_games(game, games, **options).select(FIGURES).to_pylist()
    reviews = [review(game, guesses, answer=answer, time_limit=1000) for guesses, answer in games]
    assert rows == [{name: getattr(move, name) for name in FIGURES} for one in reviews for move in one.moves]
    return reviews


@pytest.mark.parametrize(("mode", "weighted"), [("normal", False), ("hard", False), ("normal", True)])
def test_every_figure_is_that_of_a_single_review(mode, weighted):
    weights = {word: 1 + place % 4 for place, word in enumerate(GAME.answers)} if weighted else None
    game = GAME.replace(mode=mode, weights=weights)
    reviews = assert_equals_review(game, list(random_games(game, 30)), threads=3)
    assert {one.outcome for one in reviews} == {"won", "lost", "unfinished"}
    assert any(move.widened for one in reviews for move in one.moves)
    assert mode == "hard" or any(one.blamed for one in reviews)


def test_so_it_is_on_the_shipped_tree_and_off_it():
    games = [(["salet", "courd", "crumb"], "crumb"), (["stare", "tarse", "brink"], "brink")]
    assert_equals_review(Game.named("original"), games)


def test_so_it_is_where_a_position_is_too_hard_for_one_task(monkeypatch):
    monkeypatch.setattr(costs, "SPLIT_WORK", 200)
    game = GAME.replace(max_depth=5)
    assert_equals_review(game, list(random_games(game, 3)))


@pytest.mark.parametrize(
    ("bad", "place", "problem"),
    [
        ("zzzzz", 1, "not in the word list"),
        ("four", 0, "4 letters"),
        ("", 2, ""),
        (None, 1, "not text"),
        ("I think \ud800\x1b[0m", 1, ""),
        ("slate", 2, "must"),
        ("night", 3, "already won"),
    ],
)
def test_a_guess_that_is_not_legal_spoils_nothing_else(bad, place, problem):
    game, guesses = GAME.replace(mode="hard"), GAMES[0]["guesses"]
    rows = review_games(game, [([*guesses[:place], bad, *guesses[place:]], "night")]).to_pylist()
    assert [row.pop("turn") for row in rows] == [1, 2, 3, 4]
    marked = rows.pop(place)
    assert problem in marked["problem"]
    assert (marked["loss"], marked["colours"], marked["consistent"]) == (None, None, False)
    assert rows == review_games(game, GAMES[:1]).drop_columns("turn").to_pylist()


def test_no_game_is_left_without_a_row():
    table = review_games(GAME, [([], "crane"), (["zzzzz"], "crane"), (["slate"] * 5, "crane")])
    assert table["id"].to_pylist() == [1, 2, 3, 3, 3, 3, 3]
    assert [bool(problem) for problem in table["problem"].to_pylist()] == [True, True, *[False] * 4, True]
    assert review_games(GAME, []).schema == table.schema


@pytest.mark.parametrize(
    "content",
    [
        b"guesses,answer\ncrane light night,night\nslate,crane\n",
        "Results\r\n\r\nAnswer;Model;Guesses\r\nNIGHT;x;Crane, Light, Night\r\n;;\r\ncrane;;slate".encode("utf-16"),
        b"""guesses,answer\n"['crane', 'light', 'night']",night\n"[""slate""]",crane\n""",
        b"guesses,answer,log\ncrane light night,night," + b"x" * 200_000 + b"\nslate,crane\n",
        b"\xef\xbb\xbf" + "\n\n".join(map(json.dumps, GAMES)).encode(),
    ],
    ids=["plain", "spreadsheet", "lists", "long cell", "json"],
)
def test_every_spelling_of_a_file_gives_the_same_table(tmp_path, content):
    (tmp_path / "games").write_bytes(content)
    assert review_games(GAME, tmp_path / "games") == review_games(GAME, GAMES)


def test_tables_and_parquet_files_keep_their_ids(tmp_path):
    table = pa.Table.from_pylist([played | {"id": label} for played, label in zip(GAMES, ["007", None], strict=True)])
    pq.write_table(table, tmp_path / "games.parquet")
    assert review_games(GAME, table) == review_games(GAME, str(tmp_path / "games.parquet"))
    assert review_games(GAME, table)["id"].to_pylist() == ["007", "007", "007", "2"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps(GAMES[0]) + "\n\n{oops\n", "line 3: this is not JSON"),
        ('{"guesses": ["crane"]}', "line 1: there is no `answer`"),
        ('{"guesses": 5, "answer": "crane"}', "line 1: the guesses are '5'"),
        (json.dumps(GAMES), "line 1: .* is not a game"),
        ("guesses,answer\ncrane,crane\ncrane,zzzzz\n", "line 3: ZZZZZ is not in the word list"),
        ("guesses,answer\ncrane,slate,slate\n", "line 2: more cells"),
        ('guesses,answer\ncrane,crane\n"crane,crane\nslate,slate\n', "line 3: .* Check the quotes"),
        ("guesses,answer,answer\n", "two columns named answer"),
        ("crane,crane\n", "no header"),
        ("guesses,answer\n", "holds no games"),
        ("PAR1 and no more", "damaged Parquet"),
    ],
)
def test_a_bad_line_is_named_before_any_search(tmp_path, monkeypatch, content, message):
    monkeypatch.setattr(bulk, "Analysis", None)
    (tmp_path / "games").write_text(content)
    with pytest.raises(InputError, match=message):
        save_reviews(GAME, tmp_path / "games", tmp_path / "moves.csv")
    assert not (tmp_path / "moves.csv").exists()


def test_the_saved_tables_are_the_returned_one(tmp_path):
    games, stream = [*GAMES, {"id": "=1+1", "guesses": "@home", "answer": "crane"}], io.BytesIO()
    table, summary = review_games(GAME, games), save_reviews(GAME, games, stream)
    for output in tmp_path / "moves.csv", tmp_path / "moves.parquet", None:
        assert save_reviews(GAME, games, output) == summary
    assert (summary.games, summary.won, summary.moves, summary.problems) == (3, 1, 5, 1)
    assert pq.read_table(tmp_path / "moves.parquet") == table
    assert (tmp_path / "moves.csv").read_bytes() == stream.getvalue()
    *rows, last = csv.DictReader(stream.getvalue().decode().splitlines())
    assert [float(row["loss"]) for row in rows] == table["loss"].to_pylist()[:-1]
    assert (last["id"], last["guess"], last["loss"]) == ("'=1+1", "'@home", "")


def test_the_games_are_not_overwritten(tmp_path):
    (path := tmp_path / "games.csv").write_text("guesses,answer\ncrane,crane\n")
    with pytest.raises(InputError, match="already uses"):
        save_reviews(GAME, path, path)


def test_progress_is_told_and_ctrl_c_leaves_no_file_and_no_thread(tmp_path):
    steps, threads = [], threading.active_count()
    review_games(GAME, GAMES, progress=steps.append)
    assert (steps[-1].done, steps[-1].size) == (2, 2)

    def interrupt(step):
        if step.done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        save_reviews(GAME, GAMES * 500, tmp_path / "moves.parquet", progress=interrupt)
    assert (list(tmp_path.iterdir()), threading.active_count()) == ([], threads)


def test_an_estimate_is_marked_and_not_kept_for_a_later_call():
    game = GAME.replace(max_depth=7)
    assert not all(review_games(game, GAMES, time_limit=0)["exact"].to_pylist())
    assert all(review_games(game, GAMES)["exact"].to_pylist())
