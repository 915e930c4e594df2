"""The row being typed."""

import re

from optimal.game.letters import fold, lower
from optimal.puzzle.answers import LENGTH

GAP = " "


class TypedRow:
    """Letters and gaps, and a cursor that runs from the first tile to just past the last."""

    def __init__(self) -> None:
        self.letters = [GAP] * LENGTH
        self.cursor = 0

    @property
    def word(self) -> str:
        return "".join(self.letters).replace(GAP, "")

    def clear(self) -> None:
        self.letters, self.cursor = [GAP] * LENGTH, 0

    def move(self, place: int) -> None:
        self.cursor = min(max(place, 0), LENGTH - 1)

    def type(self, character: str) -> None:
        """Write over the tile at the cursor. Accents are dropped, and anything but a letter or a gap is ignored."""
        letter = fold(lower(character))
        if self.cursor < LENGTH and re.fullmatch(f"[a-z{GAP}]", letter):
            self.letters[self.cursor] = letter
            self.cursor += 1
            if self.cursor == LENGTH and letter != GAP and GAP in self.letters:
                self.cursor = self.letters.index(GAP)

    def backspace(self) -> None:
        """Empty the tile at the cursor, or else step back and empty that one."""
        if self.cursor == LENGTH or self.letters[self.cursor] == GAP:
            self.move(self.cursor - 1)
        self.delete()

    def delete(self) -> None:
        if self.cursor < LENGTH:
            self.letters[self.cursor] = GAP

    def paste(self, text: str) -> bool:
        """Type the text's first word; a whole word replaces the row. False if there is none."""
        found = re.search("[a-z]+", fold(lower(text[:1000])))
        if found is None:
            return False
        if len(found[0]) >= LENGTH:
            self.clear()
        for letter in found[0][: LENGTH - self.cursor]:
            self.type(letter)
        return True
