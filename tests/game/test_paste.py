"""Rows as people type and paste them. Nothing in the text is dropped without a word."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal import Game, InputError
from optimal.game.colours import parse_colours
from optimal.game.paste import parse_history, parse_paste

GAME = Game.named()
SLACK = ":black_large_square::white_large_square::large_green_square::large_yellow_square::large_green_square:"
ROWS = (("audio", "BYBBB"), ("shrub", "BBYYG"), ("crumb", "GGGGG"))
A, B, C = "⬛🟨⬛⬛⬛", "⬛⬛🟨🟨🟩", "🟩🟩🟩🟩🟩"
HEAD, GRID = "Wordle 1,590 3/6", f"{A}\n{B}\n{C}"


@pytest.mark.parametrize(
    "text",
    [
        *("BBGYG", "bbgyg", "00212", ".-gyg", "_xGYG", "—gyg", "B B G Y G"),
        *("⬛⬛🟩🟨🟩", "⬜⬜🟧🟦🟧", "⬛\ufe0f⬛\ufe0f🟩🟨🟩", "⬛ ⬛ 🟩 🟨 🟩", SLACK),
    ],
)
def test_colour_spellings(text):
    assert parse_colours(text, 5) == "BBGYG"
    items = [f"CRANE:{text}", ("Zzzzz", text), f"crane {text}", f"crane: {text}", "crane", text]
    assert [colours for _, colours in parse_history(items, GAME)] == ["BBGYG"] * 5


@pytest.mark.parametrize(
    "text",
    [
        "audio:BYBBB shrub:BBYYG crumb:GGGGG",
        "audio=BYBBB,shrub-BBYYG,crumb:GGGGG",
        "audio BYBBB shrub BBYYG crumb GGGGG",
        "audio:BYBBB shrub ..yyg; crumb 22222",
        "1. AUDIO - BYBBB\n2. SHRUB -> BBYYG\nGuess 3: CRUMB = GGGGG",
        "  1  AUDIO BYBBB\r\n  2  SHRUB BBYYG\r\n  3  CRUMB GGGGG",
        "audio shrub crumb\nBYBBB\nBBYYG\nGGGGG",
        '["audio:BYBBB", "shrub:BBYYG", "crumb:GGGGG"]',
        f"{HEAD}\n\n{A} AUDIO\n{B} SHRUB\n{C} CRUMB",
        f"{HEAD}\naudio {A}\nshrub{B}\ncrumb: {C}",
        f"{A} ||AUDIO||\n{B} >!SHRUB!<\n{C}`CRUMB`",
        f"audio\n{A}\nshrub\n{B}\ncrumb\n{C}",
        f"audio shrub crumb {HEAD}\n\n{GRID}",
        f"{HEAD} audio, shrub, crumb\n\n{GRID}",
        f"{HEAD}\n\n{GRID} audio shrub crumb",
        f"{HEAD}\n\n{GRID}audio shrub crumb",
        f"Wordle 1 590 3/6 {A}{B}{C} audio shrub crumb",
        f"Wordle 1,000 🎉 3/6\n{GRID}\naudio:BYBBB shrub crumb",
        "http://127.0.0.1:8000/?rows=audio:BYBBB,shrub:BBYYG,crumb:GGGGG",
        "<localhost:8000/?words=original&rows=audio%3ABYBBB%2Cshrub%3ABBYYG%2Ccrumb%3AGGGGG>.",
    ],
    ids=range(20),
)
def test_every_layout_gives_the_same_rows(text):
    paste = parse_paste(text, GAME)
    assert (paste.rows, paste.notices) == (ROWS, ())
    assert text.startswith(("1.", "  1")) or parse_paste(text.split(), GAME).rows == ROWS  # As a shell cuts it.


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        (f"audio shrub crumb\n{HEAD}\n{GRID}\nhttps://www.nytimes.com/games/wordle/index.html", "https://www"),
        (f"audio shrub crumb\n{HEAD}\n{GRID} nytimes.com/wordle #wordle", "#wordle"),
        (f"{HEAD}\n{GRID}\n\nWordleBot\nSkill 90/99\nLuck 55/99\naudio shrub crumb", "Skill 90/99"),
        (f"so close 💚💚\n{HEAD}\n{GRID} phew\naudio shrub crumb", "close"),
        (f"Tough\n{HEAD}\n{A} AUDIO\n{B} SHRUB\n{C} CRUMB\nGreat", "'tough', 'great'"),
        (f"Scoredle 3/6\n14,855\n{A} AUDIO (109 words left)\n{B} SHRUB (1 word left)\n{C} CRUMB", "words"),
        (f"I played audio, shrub and crumb\n{GRID}", "I played and"),
    ],
    ids=range(7),
)
def test_chatter_around_a_share_is_skipped_and_named(text, skipped):
    paste = parse_paste(text, GAME)
    assert paste.rows == ROWS
    assert skipped in paste.notices[0]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("salet crane", [("salet", None), ("crane", None)]),
        ("audio:BYBBB shrub", [ROWS[0], ("shrub", None)]),
        ("audio BYBBB shrub", [ROWS[0], ("shrub", None)]),
        (f"{A} audio\nshrub", [ROWS[0], ("shrub", None)]),
        (f"{HEAD}\n{GRID}", [(None, colours) for _, colours in ROWS]),
        ("Wordle 1590 2/6\nBBGYG\n22222", [(None, "BBGYG"), (None, "GGGGG")]),
        (f"audio shrub\n{GRID}", [*ROWS[:2], (None, "GGGGG")]),
        (f"{A}\n{B} shrub\n{C} crumb", [(None, "BYBBB"), *ROWS[1:]]),
        ("", []),
    ],
)
def test_rows_with_a_part_missing_are_kept(text, rows):
    assert list(parse_paste(text, GAME).rows) == rows


def test_a_header_or_a_link_gives_the_mode_and_the_answer():
    assert [parse_paste(f"Wordle 1.590 {score}\n{C}", GAME).mode for score in ("1/6", "1/6*", r"X/6\*")] == [
        None,
        "hard",
        "hard",
    ]
    paste = parse_paste("http://localhost/?view=review&mode=strict&words=all&game=audio+shrub&answer=CRUMB", GAME)
    assert (paste.rows, paste.mode, paste.answer) == ((("audio", None), ("shrub", None)), "strict", "crumb")
    assert "the lists 'all', not 'original'" in paste.notices[0]


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ("crane:BBYBBG", "6 colours for 5 letters"),
        ("crane BBYB", "4 colours for 5 letters"),
        ("crane:", "0 colours for 5 letters"),
        ("crane:BBQBB", "'Q' in 'BBQBB' is not a colour"),
        ("crane BBQBB", "'Q' in 'BBQBB' is not a colour"),
        ("cranes:BBBBB", "'cranes' has 6 letters"),
        ("crne:⬛⬛⬛⬛⬛", "'crne' has 4 letters"),
        ("cr@ne:BBBBB", "holds '@'"),
        ("crane", "GUESS:COLOURS"),
        ("crane 🟩🟩🟩", "3 colours"),
        (("crane", 1), "GUESS:COLOURS"),
    ],
)
def test_a_bad_row_is_named(item, message):
    with pytest.raises(InputError, match=f"Row 2: .*{message}"):
        parse_history(["slate:BBBBB", item], GAME)


@pytest.mark.parametrize("text", [f"audio\n{GRID}", f"audio shrub crumb plumb\n{GRID}", f"audio shrub crumb {A}"])
def test_guesses_that_do_not_match_the_grid(text):
    with pytest.raises(InputError, match="one guess for each row"):
        parse_paste(text, GAME)


def test_words_that_look_like_colours_or_scores():
    primes = Game(["10211", "12011", "12347"])
    assert parse_paste("12347 10211", primes).rows == (("12347", None), ("10211", None))
    assert parse_history("12347 10211 12011:12011", primes) == (("12347", "YBGYY"), ("12011", "YGBYY"))
    sums = Game(["12/3=4", "9-1=08", "4*7=28"], symbols="+-*/=")
    text = "mini nerdlegame 728 2/6\n\n⬛🟪⬛⬛🟩⬛ 12/3=4\n🟩🟩🟩🟩🟩🟩 4*7=28\nhttps://mini.nerdlegame.com"
    assert parse_history(text, sums) == (("12/3=4", "BYBBGB"), ("4*7=28", "GGGGGG"))
    assert parse_history("http://localhost/?rows=1%2B2%3D03:BBBBBB", sums) == (("1+2=03", "BBBBBB"),)


PARTS = ["crane", "crane:", "BYG", "01", "4/6*", "Wordle 5", ":green_square:", "?rows=", "&answer=", A, "BBBBB"]
PARTS += ["\ud800", *":⬛🟩🟦💚   \n\n,-.\x1b\ufe0f…İ"]


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.text(max_size=12) | st.lists(st.sampled_from(PARTS), max_size=14).map("".join), st.booleans())
def test_any_text_gives_rows_or_our_own_error(text, coloured):
    try:
        paste = parse_paste(text, GAME, coloured=coloured)
    except InputError as error:
        messages = [str(error)]
    else:
        messages = paste.notices
        assert all(len(part) == 5 for row in paste.rows for part in row if part is not None)
        assert all(guess or colours for guess, colours in paste.rows)
    assert all(message.isprintable() for message in messages)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.permutations(["audio", "shrub", "crumb", "oh", A, B, C, HEAD]), st.lists(st.sampled_from(" \n"), min_size=8))
def test_no_word_and_no_row_is_lost_in_any_order(parts, gaps):
    try:
        paste = parse_paste("".join(part + gap for part, gap in zip(parts, gaps, strict=False)), GAME)
    except InputError:
        return
    assert [colours for _, colours in paste.rows if colours] == [parse_colours(p, 5) for p in parts if p in (A, B, C)]
    assert all(word in dict(paste.rows) or word in paste.notices[0] for word in ("audio", "shrub", "crumb", "oh"))


@pytest.mark.parametrize("row", ["🟥🟨🟥🟥🟥", "🟥🟥🟥🟥🟥", "🟩🟥⬛⬛⬛"])
def test_an_unknown_square_is_named(row):
    with pytest.raises(InputError, match=r"Row 1: '🟥' in .* is not a colour"):
        parse_paste(f"Game 12 2/6\n{row}\n{C}", GAME, guessed=True)


@pytest.mark.parametrize(
    ("header", "number", "score"),
    [("Wordle 1,236 x/6", 1236, "X"), ("Wordle #2'021 4/6*", 2021, "4"), ("term.ooo #12 3/6", None, "3")],
)
def test_a_header_gives_the_puzzle_and_the_score(header, number, score):
    paste = parse_paste(f"{header}\naudio shrub", GAME)
    assert (paste.number, paste.score) == (number, score)
