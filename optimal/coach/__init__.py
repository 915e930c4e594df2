"""Advice from any position, the review of a game, and the greedy baselines.

Every front end is a thin layer over these functions. Import them from their modules:

| Module | Function | Result |
|---|---|---|
| `position` | `locate(game, history)` | `Position`: the words that still fit. Never searches |
| `advice` | `lookup(game, history)` | `Advice` from a tree, or None. Never searches |
| | `advise(game, history)` | `Advice` from any position |
| `alternatives` | `alternatives(game, history, count)` | `Alternatives`: guesses ranked by exact total |
| `branches` | `explain(game, history, guess)` | `Explanation`: what follows each colouring |
| `transcript` | `read_game(game, words)` | The rows of a game, however it was written down |
| `review` | `review(game, history)` | `Review`: each move's loss and luck |
| `compare` | `compare(game)` | `Comparison`: the greedy strategies beside the optimum |
| | `rank_openers(game, strategy, count)` | The openers that a greedy strategy likes best |

Results are frozen dataclasses, and `.to_dict()` gives the one JSON form of each. Nothing here prints, and
any function may be called from several threads at once. Those that search take a `Budget`, which limits their
time and lets another thread cancel them; they then return what they have, labelled as such. An error that one
row of a history caused is an `errors.RowError`, with that row's index.
"""
