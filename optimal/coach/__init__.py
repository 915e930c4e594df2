"""Advice from any position, the review of a game, and the measure of a player. `optimal.api` is the way in.

| Module | Holds |
|---|---|
| `position`, `opening`, `typos`, `transcript` | Where a game stands, however it was written down. They never search |
| `search` | `Planner`: the best guess of a position, from a shipped tree or the solver. All advice and reviews ask it |
| `advice`, `alternatives`, `branches` | The next guess, the ranked guesses, and what follows each colouring |
| `values`, `review` | What a guess loses, and the loss and luck of a whole game |
| `greedy`, `player`, `compare` | The greedy strategies, beside the optimum |
| `bots`, `evaluation` | Someone's own player, and its costliest mistakes |

Nothing here prints, and any function may be called from several threads at once. Those that search take a `Budget`,
which limits their time and lets another thread cancel them; they then return what they have, labelled as such. An
error that one row of a history caused is a `RowError`, with that row's index.
"""
