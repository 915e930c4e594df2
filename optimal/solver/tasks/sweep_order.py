"""The order in which a sweep tries its guesses. It decides only how long the sweep takes."""

from collections.abc import Iterator

_WIDER = 16


def tiers(words: list[str], singly: int) -> Iterator[list[str]]:
    """The first `singly` words one by one, to bring the cutoff down. Then a wider tier, and then all the rest."""
    yield from ([word] for word in words[:singly])
    yield from filter(None, (words[singly : _WIDER * singly], words[_WIDER * singly :]))


def interleave(tier: list[str], threads: int) -> list[str]:
    """Take turns among distant stretches of the tier, so that the threads do not search neighbours at once.

    Neighbours share work through the memo, but two long searches that ran at once would both do that work.
    """
    stretch = -(-len(tier) // (4 * threads - 3))
    return [word for place in range(stretch) for word in tier[place::stretch]]
