"""The web board: a JSON API over the coach, and the page in static/ that calls it.

| Module | Job |
|---|---|
| `server` | Listens on a port, and stops cleanly |
| `app` | Puts the routes, the guard and the page together, and turns errors into JSON |
| `guard` | Refuses foreign hosts, other sites' requests and oversized bodies |
| `service`, `library` | What requests share: the lists and trees, and the queues of searches |
| `shelf` | The files that keep lists and trees in the state folder |
| `coaching`, `explorer`, `lists`, `past`, `solving` | The routes |
| `schemas` | What requests may hold |
"""
