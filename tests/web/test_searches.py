"""Searches wait in a bounded queue, stop when abandoned, and never hold up a look-up."""

import json
import socket
import threading

import pytest

from optimal.background.jobs import JobQueue, NeverBeganError
from tests.web.serving import occupied, until

OFF_TREE = {"history": ["audio:BYBBB"]}


def test_a_full_queue_refuses_searches_but_answers_from_the_tree(server, client):
    with occupied(server.service.searches, 10):
        refused = client.post("/api/next", json=OFF_TREE)
        assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
        assert client.post("/api/next", json={"history": ["salet:BYBBB"]}).json()["source"] == "tree"
        assert client.post("/api/explain", json={"guess": "salet"}).json()["status"] == "optimal"
    assert client.post("/api/next", json=OFF_TREE).json()["total"] == 280


@pytest.mark.parametrize(("path", "queue"), [("next", "searches"), ("solve", "solves")])
def test_closing_the_connection_cancels_the_search(server, monkeypatch, path, queue):
    budgets = []

    def endless(*arguments, budget=None, **_):
        budgets.append(budget or arguments[-1])
        until(lambda: budgets[0].cancelled)

    monkeypatch.setattr("optimal.web.coaching.advise", endless)
    monkeypatch.setattr("optimal.web.solving._solve", endless)
    body = json.dumps({"max_depth": 7})
    head = (
        f"POST /api/{path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    )
    with socket.create_connection(server.listener.getsockname()) as connection:
        connection.sendall(f"{head}\r\n\r\n{body}".encode())
        until(lambda: budgets)
        assert not budgets[0].cancelled
    until(lambda: len(getattr(server.service, queue)) == 0)
    assert budgets[0].cancelled


def test_the_server_s_time_limit_caps_a_request_s(server, client, monkeypatch):
    monkeypatch.setattr(server.service, "time_limit", 1e-9)
    advice = client.post("/api/next", json={**OFF_TREE, "time_limit": 60}).json()
    assert (advice["status"], advice["proven"]) == ("bounded", False)


def test_a_job_that_is_abandoned_in_the_queue_never_runs():
    gate, ran = threading.Event(), []
    queue = JobQueue(1, 1, gate)
    dropped, kept = (queue.submit(lambda _, name=name: ran.append(name), 1) for name in ("dropped", "kept"))
    dropped.budget.cancel()
    assert isinstance(dropped.future.exception(), NeverBeganError)
    assert ran == []
    gate.set()
    kept.future.result()
    assert (ran, len(queue)) == (["kept"], 0)
