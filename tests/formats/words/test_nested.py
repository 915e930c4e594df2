"""JSON and source code of every shape give the list that is meant, or a question."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal import InputError
from tests.formats.words.reading import parse, parse_list

WORDS = ("plumb", "vixen", "torch", "gravy")
OTHERS = ("jibed", "aahed", "zonks")
ARRAY = json.dumps(WORDS)
DATES = [f"2024-03-0{day}" for day in (1, 2, 4, 7)]


def keyed(keys, value):
    return dict(zip(keys, map(value, WORDS), strict=True))


@pytest.mark.parametrize(
    "value",
    [
        keyed(range(101, 105), lambda word: {"date": "2024-03-01", "word": word}),
        keyed(range(10001, 10005), lambda word: {"w": word}),
        keyed([10007, 20011, 30013, 40009], str),
        keyed(DATES, str),
        keyed([date.replace("-", "") for date in DATES], str),
        keyed(DATES, lambda word: {"id": 7, "solution": word, "editor": "Sandy", "guesses": OTHERS}),
        keyed(DATES, lambda word: {"puzzle": {"text": word}}),
        keyed(DATES, lambda word: [word]),
        keyed(range(101, 105), lambda word: [word, "2024-03-01"]),
        {"version": 2} | keyed(range(101, 105), lambda word: {"word": word}),
        {"meta": {"title": "Words", "lang": "en"}, "days": keyed(DATES, str)},
        {"meta": {"title": "Words", "lang": "en"}, "data": {"items": WORDS}},
        keyed(WORDS, lambda word: f"the meaning of {word}"),
        keyed(WORDS, lambda word: [f"the meaning of {word}", "and another"]),
        keyed(WORDS, lambda word: {"pos": "noun", "level": "hard one"}),
        keyed(WORDS, lambda word: True),
        keyed(WORDS, lambda word: {}),
        keyed(WORDS, WORDS.index),
        {"herrings": OTHERS, "solutions": WORDS},
        {"validGuesses": OTHERS, "words": WORDS},
        {"ALL_WORDS": OTHERS, "pastAnswers": OTHERS[:2], "answerList": WORDS},
        {"guesses": OTHERS, "answers": [{"day": date, "text": word} for date, word in zip(DATES, WORDS, strict=True)]},
        {"ids": [1, 2, 3, 4], "pool": WORDS, "tags": ["en", "daily", "classic"]},
        [{"length": 5, "words": WORDS}],
        {"2024": {"03-01": "plumb", "03-02": "vixen"}, "2025": {"03-01": "torch", "03-02": "gravy"}},
        {"word": dict(enumerate(WORDS)), "date": dict(enumerate(DATES))},
        keyed([f"day0{day}" for day in range(4)], str),
        keyed(WORDS, lambda word: 500 + WORDS.index(word)),
    ],
    ids=range(28),
)
def test_json_shapes(value):
    found = parse(json.dumps(value, indent=1))
    assert (found.words, found.weights) == (WORDS, None)


def test_weights_beside_keys():
    weights = dict(zip(WORDS, (4, 9, 2, 1), strict=True))
    for value in (
        {word: {"wordFrequency": weight} for word, weight in weights.items()},
        {"words": WORDS, "weights": list(weights.values())},
        {"guesses": OTHERS, "answers": weights},
    ):
        assert parse(json.dumps(value)).weights == weights
    assert parse(json.dumps({"answers": WORDS, "guesses": dict.fromkeys(OTHERS, 2)})).weights is None


@pytest.mark.parametrize("name", ["herrings", "validWords", "allowed_guesses", "words", "extraWords", "dictionary"])
def test_the_other_array_is_the_guesses(name):
    text = json.dumps({"solutions": WORDS, name: OTHERS})
    assert parse(text, role="guesses").words == OTHERS
    assert parse(text).words == WORDS
    assert f"and not column 2 ('{name}')" in parse(text).notices[0]


@pytest.mark.parametrize(
    ("value", "role"),
    [
        ({"La": WORDS, "Ta": OTHERS}, "answers"),
        ({"La": WORDS, "Ta": OTHERS}, "guesses"),
        ({"solutions": WORDS, "Ta": OTHERS}, "guesses"),
        ({"words": WORDS, "Ta": OTHERS}, "guesses"),
        ({"guesses": WORDS, "Ta": OTHERS}, "answers"),
        ({"en": {"words": WORDS}, "es": {"words": OTHERS}}, "answers"),
        ({"4": ["lamp", "tree"], "5": WORDS}, "answers"),
        ({"all": ["a", "cat", "plumb", "planet"], "colours": ["green", "black"]}, "answers"),
        (keyed(WORDS, lambda word: {"rhymes": [word[::-1], word[1:] + "s"]}), "answers"),
    ],
    ids=range(9),
)
def test_two_plausible_readings_get_a_question(value, role):
    option = "--guesses-column" if role == "guesses" else "--column"
    with pytest.raises(InputError, match=f"could be in column 1 .*column 2 .* {option} 1"):
        parse(json.dumps(value), role=role)


def test_the_question_can_be_answered():
    text = json.dumps({"en": {"words": WORDS}, "es": {"words": OTHERS}})
    assert parse(text, column="es").words == parse(text, column="2").words == OTHERS
    assert set(parse(text, column="all").words) == {*WORDS, *OTHERS}
    assert parse(json.dumps({"4": ["lamp", "tree"], "5": WORDS}), length=5).words == WORDS


def test_an_empty_array_of_answers_is_not_replaced():
    with pytest.raises(InputError, match="holds no words"):
        parse(json.dumps({"answers": [], "guesses": WORDS}))


def test_numbers_of_puzzles_are_never_the_words():
    with pytest.raises(InputError, match="no column holds words"):
        parse(json.dumps(keyed(range(101, 105), lambda word: {"clue": f"Not {word}!"})))


SOURCES = [
    "const pool =\n[\n@\n]",
    "/* (c) [2024] 'x' */\nexport const WORDS: readonly string[] = [@,] as const;\nexport default WORDS;",
    'import { a, b } from "./x";\nconst list: Array<string> = Object.freeze([@]);\nconst n = list[0];',
    "module.exports = [@];",
    "export default [\n  @ // the last\n]",
    "window.game.pool = new Set([@]);",
    "export function pool(): string[] {\n  return [@].map((word) => word.replace(/['[]/g, ''));\n}",
    "export default { name: 'x', load() { return 1 }, words: [@] };",
    "var config = { size: 5, colours: ['green', 'yellow', 'red'], pool: [@] }",
    '!function(e){var t=e["default"],La=[@],n=[0,1];}(this);',
    "const KEYS = ['q', 'w', 'e'];\nconst valid = ['jibed', 'aahed'];\nconst answers = [@];",
    '#!/usr/bin/env python\n"""Words ["a", "b"]."""\n__all__ = ["WORDS", "OTHER"]\nWORDS: list[str] = [@]  # it\'s all',
    "POOL = (@)\nprint(POOL[0], len(POOL) // 2)",
    "POOL: tuple[str, ...] = (\n    @,\n)",
    "POOL = frozenset({@})",
    "class Game:\n    def pool(self):\n        return [@]\n",
    "POOL = @\n",
    "callback([@]);",
    "{@}",
    "[@,]",
    "(@)",
    "public class W {\n  static final String[] POOL = {@};\n}",
    "<script>\nlet pool = [@];\n</script>\n<p>Don't peek</p>",
]


@pytest.mark.parametrize("source", SOURCES, ids=range(len(SOURCES)))
@pytest.mark.parametrize("mark", "\"'")
def test_an_array_in_code(source, mark):
    assert parse(source.replace("@", ", ".join(mark + word + mark for word in WORDS))).words == WORDS


@pytest.mark.parametrize(
    "text",
    [
        'WORDS = """\nplumb vixen\ntorch gravy\n""".split()',
        "export const words = `plumb\nvixen\ntorch\ngravy`.trim().split('\\n');",
        "const w = ['\\u0070lumb', '\\x76ixen', /* 'crane', */ '\\u{74}orch', 'gravy']",
        "words = [u'plumb', r'vixen',\n  # 'crane',\n  'torch'\n  'gravy']",
        "const w = [" + ", ".join(f"{{id: {n}, word: '{w}', at: new Date(1)}}" for n, w in enumerate(WORDS)) + "]",
        "const days = {" + ", ".join(f"{n}: '{w}'" for n, w in enumerate(WORDS, 500)) + "}",
        "[“plumb”, “vixen”, “torch”, “gravy”]",
        "const w = [`plumb`, `vixen`, `torch`, `gravy`]",
        'const W: [&str; 4] = vec!["plumb", "vixen", "torch", "gravy"];',
        "val w = listOf('plumb', 'vixen', 'torch', 'gravy')",
        "[plumb, vixen,\n torch, gravy]",
        f"exports.pool = JSON.parse('{ARRAY}');",
        '# words = ["crane", "slate"]\nplumb\nvixen\ntorch\ngravy',
        "word,rhymes\n" + "\n".join(f"{word},\"['ab', 'cde']\"" for word in WORDS),
    ],
    ids=range(14),
)
def test_other_ways_to_write_a_list(text):
    assert parse(text).words == WORDS


def test_weights_and_numbers_in_code():
    assert parse("W = {'plumb': 1_000, 'vixen': 2.5e-3}").weights == {"plumb": 1000, "vixen": 0.0025}
    assert parse("W = [('plumb', 3), ('vixen', .5)]").weights == {"plumb": 3, "vixen": 0.5}
    assert parse("const primes: number[] = [10007, 10009, 10037,];").words == ("10007", "10009", "10037")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("const a = ['plumb', 'vixen', ...more];", r"item 3: '\[code\]'"),
        ("const a = ['plumb', other, 'vixen'];", r"item 2: '\[code\]'"),
        ("const a = ['plumb', 'vixen'], b = ['torch', 'gravy'];", r"column 1 \('a'\).*column 2 \('b'\)"),
        ("// list\nconst a = [\n'plumb', 'vixen', 'tor", "line 2: a bracket opens here"),
        ("const words = await load('words.txt');", "source code, with no array"),
        ("[words]\nplumb\nvixen\n", "JSON is broken"),
        pytest.param("x = " + "['a'," * 2000 + "]" * 2000, "nested too deeply", id="nested"),
    ],
)
def test_code_that_gives_no_one_list(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        f"const valid = ['ab', 'cd'];\nconst answers = {ARRAY}",
        f"ANSWERS = {WORDS}",
        "const w = [" + ", ".join(f"{{id: {n}, word: '{w}'}}" for n, w in enumerate(WORDS)) + "]",
    ],
    ids=range(3),
)
def test_code_that_is_cut_short_never_gives_part_of_its_list(text):
    for size in range(text.index("plumb"), len(text)):
        with pytest.raises(InputError):
            parse(text[:size], "list.js")


def test_code_is_never_run(tmp_path):
    path = tmp_path / "ran"
    assert parse(f"open({str(path)!r}, 'w')\nWORDS = {ARRAY}").words == WORDS
    assert not path.exists()


WRITERS = [
    *(lambda words, source=source: source.replace("@", ",\n".join(map(repr, words))) for source in SOURCES[:8]),
    lambda words: json.dumps({str(n): {"word": word} for n, word in enumerate(words, 100)}, ensure_ascii=False),
    lambda words: json.dumps({"solutions": words, "herrings": words[::-1]}, indent=1, ensure_ascii=False),
    lambda words: "\n".join([str(len(words)), *(f"{word}/SM" for word in words)]),
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.integers(2, 12).flatmap(lambda n: st.lists(st.text("abcñéж", min_size=n, max_size=n), min_size=2, unique=True)),
    st.sampled_from(WRITERS),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([str.lower, str.upper, str.title]),
)
def test_every_reader_under_other_encodings_line_ends_and_case(words, write, encoding, end, case):
    data = write(list(map(case, words))).replace("\n", end).encode(encoding)
    assert parse_list(data, "f").words == tuple(words)
