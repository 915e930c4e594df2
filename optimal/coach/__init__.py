"""Advice from any position, the review of a game, and the measure of a player. `optimal.api` is the way in.

| Module | Holds |
|---|---|
| `position`, `opening`, `typos`, `transcript` | Where a game stands, however it was written down. They never search |
| `search`, `kept` | `Planner`: the best guess of a position, from a stored tree or the solver |
| `advice`, `hints`, `alternatives`, `branches` | The next guess, hints at it, the ranking, and each colouring |
| `values`, `review`, `grades` | What a guess loses; each move's loss and luck; and those as skill and words |
| `bulk` | The same for many games at once |
| `standings` | An opener's place among all |
| `greedy`, `greedy_play`, `bots` | The greedy strategies, and someone's own player |

Nothing here prints, and any function may be called from several threads at once. Those that search take a `Budget`,
which limits their time and lets another thread cancel them; they then return what they have, labelled as such. An
error that one row of a history caused is a `RowError`, with that row's index.
"""
