"""The game as a player sees it, driven by Textual's pilot."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

import pytest
from textual import events

from optimal.tui import coaching
from optimal.tui.app import GameApp
from tests.puzzle.playing import MISSES


def asynchronous(test):
    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def draft(self):
        return "".join(self.app.play.draft.letters)

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def play(self, word):
        """Types in one burst, as a fast player does."""
        for key in [*word, "enter"]:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.pilot.pause()

    async def sees(self, *texts):
        async with asyncio.timeout(180):  # The kernels may have to be compiled.
            while not all(text in self.screen for text in texts):
                await self.pilot.pause(0.03)

    async def click(self, text):
        """Clicks the middle of the last place where the text is."""
        await self.sees(text)
        y, line = [(y, line) for y, line in enumerate(self.screen.splitlines()) if text in line][-1]
        await self.pilot.click(offset=(line.index(text) + len(text) // 2, y))


@asynccontextmanager
async def window(session, size=(80, 24), animated=False, **terminal):
    app = GameApp(session, **terminal)
    app.animation_level = "full" if animated else "none"
    async with app.run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        player = Player(pilot)
        try:
            yield player
        except TimeoutError:
            pytest.fail(f"The screen stayed at:\n{player.screen}")


@asynchronous
async def test_a_daily_game_with_tips_review_and_share(home):
    session = home.open()
    async with window(session, animated=True) as player:
        await player.sees("Daily #359", "2021 word list", "Q   W   E", "ENTER", "? Help")
        await player.play("salet")
        await player.press("tab")
        await player.sees("answers left", "bits", "Path so far", "Optimal guess", "Alternatives")
        await player.press("pagedown")
        await player.sees("chance")
        await player.play("party")
        await player.sees("Solved in 2", "⬛🟩⬛⬛🟨", "Par (optimal play)", "3.42", "100%")
        await player.press("ctrl+y", "ctrl+z")
        await player.sees("Result recorded")
        assert player.app.clipboard == "optimal EN #359 2/6\n⬛🟩⬛⬛🟨\n🟩🟩🟩🟩🟩"
    assert home.open().stats.won == 1


@asynchronous
async def test_cursor_paste_and_mouse(home):
    session = home.open()
    async with window(session) as player:
        player.app.post_message(events.Paste("Crane\nslate\n"))
        await player.sees("│ C │")
        assert (player.draft, session.board.guesses) == ("crane", ())
        await player.press("left", "left", "t", "home", "delete", "enter")
        await player.sees("needs five letters")
        await player.click(" G ")
        assert player.draft == "grate"
        await player.click("│ T │")
        await player.click(" V ")
        await player.click("ENTER")
        assert session.board.guesses == ("grave",)
        await player.click(" Q ")
        await player.click("DEL")
        assert player.draft == "     "
        await player.click("Undo")
        assert session.board.guesses == ()


@asynchronous
async def test_a_click_on_a_tip_fills_the_row(home):
    session = home.open("salet", "corny")
    async with window(session) as player:
        await player.press("tab")
        await player.sees("Alternatives")
        await player.click("PARTY")
        assert (player.draft, len(session.board.guesses)) == ("party", 2)


@asynchronous
async def test_tips_say_when_no_win_can_be_guaranteed(home):
    async with window(home.open("xylyl", "immix", "qajaq", "cocco", "fuffy")) as player:
        await player.press("tab")
        await player.sees("Best chance", "No win is guaranteed.")
        assert "Optimal guess" not in player.screen


@asynchronous
async def test_hard_mode_and_the_language_switch(home):
    session = home.open("salet")
    async with window(session) as player:
        await player.press("ctrl+t")
        await player.play("tramp")
        await player.sees("Hard mode: letter 2 must be A")
        await player.press("ctrl+l")
        await player.play("acoes")
        await player.sees("Diário #359", "Ç      Õ", "Desfazer", "Opções", "Sair")
        await player.play("termo")
        await player.sees("Modo difícil: a palavra deve ter A")
        await player.press("f1")
        await player.sees("Como jogar", "^ é Ctrl")
        await player.press("x", "escape", "ctrl+l")
        assert (session.board.guesses, player.draft) == (("salet",), "tramp")


@asynchronous
async def test_restart_and_a_new_word_ask_first(home):
    session = home.open("adieu")
    async with window(session) as player:
        await player.press("ctrl+r", "enter")
        assert session.board.guesses == ("adieu",)
        await player.press("ctrl+r")
        await player.click("Yes")
        await player.sees("Type a five-letter word")
        await player.press("ctrl+p")
        await player.play("crane")
        await player.press("ctrl+n", "n")
        assert session.board.guesses == ("crane",)
        await player.press("ctrl+n", "y")
        assert (session.board.puzzle, session.board.guesses) == (2, ())


@asynchronous
async def test_a_restart_spares_what_another_window_played_meanwhile(home):
    async with window(home.open("adieu")) as player:
        await player.press("ctrl+r")
        home.open("crane")
        await player.press("y")
        await player.sees("changed in another window")
    assert home.open().board.guesses == ("adieu", "crane")


@pytest.fixture
def endless_search(monkeypatch):
    """Stands in for a search that never ends, and notes when it is abandoned."""
    abandoned = []

    async def reviewed(game, rows):
        try:
            await asyncio.Event().wait()
        finally:
            abandoned.append(rows)

    monkeypatch.setattr(coaching, "reviewed", reviewed)
    return abandoned


@asynchronous
async def test_other_windows_midnight_and_damage_show_up(home, endless_search):
    async with window(home.open(*MISSES[:5])) as player:
        await player.sees("Last guess!")
        home.open(MISSES[5])
        await player.sees("The word was PARTY.", "X/6")
        home.midnight()
        home.file.write_text("junk")
        player.app.play.poll()
        await player.sees("was damaged")
        player.app.clear_notifications()
        await player.sees("A new daily puzzle is ready")
        await player.press("ctrl+d", "ctrl+s")
        await player.sees("Daily #360", "0%")
        assert len(endless_search) == 1


@asynchronous
async def test_ascii_and_no_colour(home, endless_search):
    session = home.open()
    session.switch_language("pt")
    session.submit("salão")
    async with window(session) as player:
        await player.press("ctrl+o", "down", "space", "down", "down", "enter", "escape")
        await player.sees("|[S]|  | a |  |[L]|  |[A]|  |(O)|", "Opcoes")
        await player.play("solar")
        await player.sees("G.GGY", "Analise")
        for key in ("f1", "escape"):
            await player.press(key)
            assert player.screen.isascii()
        styles = [segment.style for strip in player.strips for segment in strip if segment.style]
        assert all(colour is None or colour.is_default for s in styles for colour in (s.color, s.bgcolor))
    assert (home.open().settings.ascii, home.open().settings.colour) == (True, False)


@asynchronous
async def test_a_small_plain_terminal_overrules_the_settings_without_changing_them(home):
    async with window(home.open("salet"), size=(44, 14), can_unicode=False, can_colour=False) as player:
        await player.sees(" s  [A]  l   e  (T)", "ENTER", "Quit")
        await player.press("tab")
        await player.sees("answers left")
        await player.press("p")
        await player.sees("ENTER")
        assert player.screen.isascii()
    assert (home.open().settings.ascii, home.open().settings.colour) == (False, True)
