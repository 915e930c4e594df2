"""Trees as other people's programs write them, and what `verify` says first of one that is for another game."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal import Game, InputError, load, verify
from optimal.formats.trees.parsers import parse
from optimal.formats.trees.reader import read_source, tree_from
from tests.solver.jobs import run
from tests.tree.samples import random_tree, sample

FILES = Path(__file__).parents[2] / "cases" / "files"
SPELLINGS = ["BYG", "byg", "012", "_yg", ".YG", "-yG", "xyg", "⬛🟨🟩", "⬜🟦🟧"]


def spelled(colours, marks):
    return colours.translate(str.maketrans("BYG", marks))


def games(tree):
    return [[*visit.history, (visit.node.guess, "G" * tree.game.length)] for visit in tree.visits if visit.wins]


def whole_lines(tree, marks, inner=" ", outer=" "):
    return "\n".join(outer.join(guess + inner + spelled(row, marks) for guess, row in game) for game in games(tree))


def node_lines(tree, marks):
    """A line for each guess, with the number of answers left before it."""
    left = {visit.history: len(visit.answers) for visit in tree.visits}
    return "\n".join(
        " ".join(
            [
                *(
                    f"{guess} {spelled(row, marks)} {left[visit.history[: turn + 1]]}"
                    for turn, (guess, row) in enumerate(visit.history)
                ),
                visit.node.guess,
            ]
        )
        for visit in tree.visits
    )


def outline(tree, marks, indent="  "):
    rows = [f"{indent * len(v.history)}{spelled(v.history[-1][1], marks)}: {v.node.guess}" for v in tree.visits[1:]]
    return "\n".join([tree.opener, *rows])


def hollow(tree, marks):
    lines, above = [], []
    for game in sorted(games(tree)):
        fields = [field for guess, row in game for field in (guess, spelled(row, marks))]
        shared = next((at for at, (old, new) in enumerate(zip(above, fields, strict=False)) if old != new), 0)
        lines.append(" ".join(" " * len(field) if at < shared else field for at, field in enumerate(fields)))
        above = fields
    return "\n".join(lines)


def nested(shape, wrap=lambda root: root):
    def write(tree, marks):
        def nest(node):
            return shape(node.guess, {spelled(row, marks): nest(child) for row, child in node.children.items()})

        return json.dumps(wrap(nest(tree.root)), indent=1, ensure_ascii=False)

    return write


def flat(tree, marks):
    keys = (" ".join(f"{guess}:{spelled(row, marks)}" for guess, row in visit.history) for visit in tree.visits)
    return json.dumps(dict(zip(keys, (visit.node.guess for visit in tree.visits), strict=True)), ensure_ascii=False)


WRITERS = [
    whole_lines,
    lambda tree, marks: whole_lines(tree, marks, ":", ", "),
    lambda tree, marks: whole_lines(tree, marks, " (", ") -> ").replace("\n", ")\n") + ")",
    lambda tree, marks: "guess1,colours1,guess2\n" + whole_lines(tree, marks, ",", ","),
    node_lines,
    outline,
    lambda tree, marks: outline(tree, marks, "\t"),
    hollow,
    flat,
    lambda tree, marks: json.dumps([[[guess, spelled(row, marks)] for guess, row in game] for game in games(tree)]),
    lambda tree, marks: json.dumps({game[-1][0]: [guess for guess, _ in game] for game in games(tree)}),
    lambda tree, marks: "\n".join(f"{game[-1][0]}: {','.join(guess for guess, _ in game)}" for game in games(tree)),
    nested(lambda guess, below: {"word": guess, "next": below, "size": 3}),
    nested(lambda guess, below: {"palpite": guess, "filhos": below}, lambda root: {"name": "mine", "árvore": root}),
    nested(lambda guess, below: {"g": guess, **below} if below else guess),
    nested(lambda guess, below: {guess: below}),
    nested(lambda guess, below: [guess, below]),
    nested(lambda guess, below: {"guess": guess, "edges": [{"clue": c, "to": n} for c, n in below.items()]}),
    nested(lambda guess, below: {"move": guess, "kids": [{"seen": c} | n for c, n in below.items()]}),
    lambda tree, marks: f"My best tree\n\n{whole_lines(tree, marks)}",
]


@pytest.mark.parametrize("write", WRITERS, ids=range(len(WRITERS)))
@pytest.mark.parametrize("marks", SPELLINGS)
def test_every_shape_in_every_spelling(write, marks):
    tree = sample()
    assert tree_from(parse(write(tree, marks), "tree"), tree.game).root == tree.root


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.text("acdeñ", min_size=5, max_size=5), min_size=3, max_size=12, unique=True),
    st.randoms(use_true_random=False),
    st.sampled_from(WRITERS),
    st.sampled_from(SPELLINGS),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.booleans(),
)
def test_other_trees_encodings_line_ends_and_case(tmp_path_factory, words, chance, write, marks, encoding, end, upper):
    tree = random_tree(Game(words[:-1], words[-1:], max_depth=30), chance)
    text = write(tree, marks)
    for word in words * upper:
        text = text.replace(word, word.upper())
    path = tmp_path_factory.getbasetemp() / "foreign"
    path.write_bytes(text.replace("\n", end).encode(encoding))
    assert tree_from(read_source(path), tree.game).root == tree.root


@pytest.mark.parametrize("step", [1, -1])
def test_colours_as_numbers_in_base_three(step):
    def nest(node):
        below = {int(spelled(row, "012")[::step], 3): nest(child) for row, child in node.children.items()}
        return {"guess": node.guess, "children": below}

    assert tree_from(parse(json.dumps(nest(sample().root)), "tree"), sample().game).root == sample().root


def test_words_of_digits_beside_colours_of_digits():
    tree = random_tree(Game(["10211", "12011", "12347", "20021", "21121"], ["34567"]), random.Random(3))
    for write in whole_lines, node_lines, WRITERS[12]:
        assert tree_from(parse(write(tree, "BYG"), "tree"), tree.game).root == tree.root


@pytest.mark.parametrize("name", ["underscores.txt", "squares.txt", "children.json", "flat-map.json"])
def test_the_reference_trees(name):
    found = verify(FILES / f"tree-{name}", game=Game(["bumpy", "dumpy", "jumpy"]))
    assert (found.valid, found.total) == (True, 6)
    assert tree_from(read_source(FILES / f"tree-{name}"), None).total == 6


@pytest.mark.parametrize("write", [whole_lines, node_lines, outline, WRITERS[12]])
def test_wrong_colours_are_still_a_problem(write, tmp_path):
    (tmp_path / "tree").write_text(write(sample(), "BYG").replace("BBBBY", "BBBYB"))
    assert "jibed against dumpy is BBBBY" in verify(tmp_path / "tree", game=sample().game).problems[0]


@pytest.mark.parametrize(
    "text",
    [
        '{"nodes": [{"id": 1, "label": "bumpy"}], "links": [[1, 2]]}',
        '{"name": "mine", "version": "one"}',
        "[1, 2, 3]",
        "<tree>\n  <node guess='bumpy'/>\n</tree>",
        "Start with bumpy.\nThen, if four are green, try jibed.\nOtherwise it is crane.",
        "root:\n  guess: bumpy\n  children:\n    bgggg:\n      guess: dumpy",
    ],
    ids=range(6),
)
def test_an_unknown_format_lists_the_known_ones(text):
    with pytest.raises(InputError, match=r"^tree is not a tree in a known format.*selby.*paths.*lines.*json"):
        parse(text, "tree")


def test_a_line_that_stops_short_or_has_bad_colours():
    text = whole_lines(sample(), "_yg")
    with pytest.raises(InputError, match=r"line 2: it stops at 'BBBBB'"):
        parse(text.replace(" crane ggggg", ""), "tree")
    with pytest.raises(InputError, match=r"line 4: '___y' is not 5 colours, for 'jibed'"):
        parse(text.replace("____y", "___y"), "tree")


@pytest.fixture(scope="module")
def original():
    return load("original")


def first_line(text, *options, code=1):
    return run("verify", "-", *options, input=text, code=code).stdout.splitlines()[0]


def test_a_whole_tree_with_no_winning_rows_finds_its_lists(original):
    assert first_line(outline(original, "012"), code=0).startswith("Valid")


def test_other_lists_are_said_first(original):
    own = first_line((FILES / "tree-own-words.txt").read_text())
    assert "fits no bundled list (it has 3 answers" in own
    assert "--answers FILE" in own
    assert first_line(original.export("paths"), "--words", "extended").endswith("pass --words original.")
    assert "which this game's guesses lack" in first_line(original.export("paths"), "--answers-only")
    with pytest.raises(InputError, match=r"^tree is a tree for other lists: pass them with --answers"):
        tree_from(parse("cat\ncat,dog", "tree"), original.game)


def test_a_deeper_limit_is_said_first(original):
    assert first_line(original.export("paths"), "--max-depth", 4).endswith("limit is 4: pass --max-depth 5.")
    assert verify(original, max_depth=4).mismatch.endswith("pass --max-depth 5.")


@pytest.mark.parametrize("cut", [0, len("salet BBBBB1 ")])
def test_one_branch_is_said_first_and_can_be_checked(original, cut):
    lines = [line for line in original.export("selby-full").splitlines() if line.startswith("salet BBBBB1")]
    text = "\n".join(line[cut:] for line in lines)
    assert "one branch, for the 221 of 2,315 answers" in first_line(text)
    assert "pass --after salet:BBBBB" in first_line(text)
    found = json.loads(run("verify", "-", "--after", "salet:BBBBB", "--json", input=text).stdout)
    assert (found["valid"], found["total"]) == (True, sum(len(line.split()) // 2 for line in lines))
