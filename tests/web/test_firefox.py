"""A smoke test of the board and the one-file player in Firefox, driven by WebDriver BiDi."""

import json
import os
import shutil
import subprocess

import pytest

from optimal import Game, advise
from optimal.tree.shipped import shipped_tree
from tests.web.browsing import unavailable
from tests.web.serving import until
from tests.web.test_page_layout import FLAWS

# With no name look-ups, and these services off, Firefox reaches only the address that it is given.
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}
ENTER = "\ue007"


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.send("browsingContext.setViewport", context=self.context, viewport={"width": 390, "height": 720})
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def value(self, expression):
        target, text = {"context": self.context}, f"JSON.stringify({expression})"
        return json.loads(
            self.send("script.evaluate", expression=text, target=target, awaitPromise=False)["result"]["value"]
        )

    def box(self, selector):
        return self.value(f"document.querySelector({selector!r}).getBoundingClientRect()")

    def suggests(self, text):
        until(lambda: text in self.value("document.getElementById('suggestion').textContent"))

    def perform(self, kind, actions):
        self.send(
            "input.performActions", context=self.context, actions=[{"type": kind, "id": kind, "actions": actions}]
        )

    def type(self, keys):
        self.perform("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])

    def click(self, selector):
        box = self.box(selector)
        move = {"type": "pointerMove", "x": round(box["x"]) + 9, "y": round(box["y"]) + 9}
        self.perform("pointer", [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}])


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        unavailable("firefox is not on PATH")
    try:
        from websockets.sync.client import connect
    except ImportError:
        unavailable("websockets is not installed")
    preferences = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in QUIET_FIREFOX.items())
    (tmp_path / "user.js").write_text("".join(preferences))
    command = [program, "--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port", "0"]
    environment = os.environ | {"HOME": str(tmp_path), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            address = tmp_path / "WebDriverBiDiServer.json"
            until(lambda: address.exists() and address.read_text().rstrip().endswith("}"))
            port = json.loads(address.read_text())["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_a_game_on_the_board_and_in_the_player(firefox, server, tmp_path):
    file = tmp_path / "player.html"
    file.write_text(shipped_tree(Game.named()).export("html"), encoding="utf-8")
    second = '[data-row="0"][data-place="1"]'
    off_tree = advise(Game.named(), ["salet:BYBBB", "crumb:BYBBB"])
    for url in f"{server.url}?rows=salet:BBBBB", f"{file.as_uri()}?rows=salet:BBBBB":
        firefox.open(url)
        firefox.suggests("221")
        place = firefox.box(second)
        firefox.click(second)
        firefox.suggests("BROND")
        firefox.type(f"crumb2{ENTER}")
        firefox.suggests(f"Proven optimal{off_tree.guess.upper()}")
        firefox.type(f"{off_tree.candidates[0]}1122334455{ENTER}")
        firefox.suggests("Solved in 3")
        assert firefox.value("location.search").startswith("?rows=salet:BYBBB,crumb:BYBBB,")
        firefox.click("#undo")
        firefox.suggests("Guess 3")
        assert firefox.box(second) == place
        assert place["width"] == place["height"] >= 40
        assert firefox.box("[data-key=Enter]")["bottom"] <= 720
        firefox.value("document.documentElement.style.fontSize = '150%'")
        assert firefox.value(f"({FLAWS})()") == []
