from optimal.formats.words.reader import parse_list


def parse(text, name="list.txt", **options):
    """The list in a UTF-8 file with this text."""
    return parse_list(text.encode(), name, **options)


def read(path, **options):
    return parse_list(path.read_bytes(), path.name, **options)
