from optimal.base.errors import notice
from optimal.formats.words import reader
from optimal.formats.words.columns import Reading
from optimal.game.alphabet import Alphabet


def parse_list(data, name, role="answers", symbols="", **options):
    """The list in a file with this content, under these command-line options."""
    found = reader.parse_list(data, name, Reading(**options), role, Alphabet(symbols=symbols))
    for message in found.notices:
        notice(message)
    return found


def parse(text, name="list.txt", **options):
    return parse_list(text.encode(), name, **options)


def read(path, **options):
    return parse_list(path.read_bytes(), path.name, **options)
