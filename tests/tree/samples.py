"""Small trees for the tests of files and of verification."""

import pyarrow as pa
import pyarrow.parquet as pq

from optimal import Game, Tree
from optimal.game.nodes import Node
from tests import naive

ANSWERS = ["bumpy", "dumpy", "jumpy", "lumpy", "crane"]
GUESSES = ["jibed"]

SELBY = """\
bumpy BBBBB1 crane GGGGG2
      BGGGG1 jibed BBBBB2 lumpy GGGGG3
                   BBBBY2 dumpy GGGGG3
                   GBBBB2 jumpy GGGGG3
      GGGGG1
"""
PATHS = "bumpy\nbumpy,crane\nbumpy,jibed,dumpy\nbumpy,jibed,jumpy\nbumpy,jibed,lumpy"
JSON = (
    '{"guess":"bumpy","map":{"00000":"crane","02222":{"guess":"jibed","map":'
    '{"00000":"lumpy","00001":"dumpy","20000":"jumpy"}},"22222":"bumpy"}}\n'
)


def sample(status="unproven", **rules):
    """The tree that SELBY, PATHS and JSON spell. Its total is 12, and hard mode forbids its JIBED."""
    jibed = Node("jibed", {"BBBBB": Node("lumpy"), "BBBBY": Node("dumpy"), "GBBBB": Node("jumpy")})
    root = Node("bumpy", {"BBBBB": Node("crane"), "BGGGG": jibed})
    return Tree(Game(ANSWERS, GUESSES, **rules), root, status)


def random_tree(game, random):
    """A tree of any guesses that make progress, whatever the game's mode and depth limit."""

    def grow(answers):
        useful = [g for g in game.guesses if g in answers or len({naive.colours(g, a) for a in answers}) > 1]
        guess, groups = random.choice(useful), {}
        for answer in answers:
            groups.setdefault(naive.colours(guess, answer), []).append(answer)
        return Node(guess, {colours: grow(group) for colours, group in groups.items() if group != [guess]})

    return Tree(game, grow(game.answers), "unproven")


def games_played(tree):
    """Each answer's rows, the winning one included, by the naive rule."""
    played = {}
    for answer in tree.game.answers:
        node, rows = tree.root, []
        while node is not None:
            rows.append((node.guess, naive.colours(node.guess, answer)))
            node = node.children.get(rows[-1][1])
        played[answer] = rows
    return played


def rewrite(path, rows=None, metadata=None):
    """Edit a tree file as a script would: `rows` maps the list of rows, `metadata` holds new entries."""
    file = pq.ParquetFile(pa.BufferReader(path.read_bytes()))
    table = file.read()
    if rows is not None:
        table = pa.Table.from_pylist(rows(table.to_pylist()))
    entries = {key.decode(): value.decode() for key, value in file.metadata.metadata.items()}
    pq.write_table(table.replace_schema_metadata(entries | (metadata or {})), path)


def change(number, **values):
    """An edit, for `rewrite`, of one row."""
    return lambda rows: [row | values if row["node"] == number else row for row in rows]
