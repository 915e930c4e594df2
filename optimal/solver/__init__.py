"""Searches: what to ask, on which threads, for how long. The only caller of `optimal.engine`.

| Module | Job |
|---|---|
| `analysis`, `plan` | The way in from above, and what comes back |
| `task` | The one unit of work, and its key |
| `settle`, `build` | Policies, which yield tasks and read the findings: for a cost, and for a tree |
| `anytime`, `openers`, `pairs`, `depth`, `defeat`, `certify` | The policies of the jobs |
| `policy`, `bands` | How policies wait, and run side by side; the order of a sweep's guesses |
| `runner`, `cluster`, `remote` | Hand a policy's tasks to threads, or to Dask workers |
| `workspace`, `executor`, `trees`, `second_words`, `proving`, `claims` | Do a task |
| `findings`, `checkpoint` | What is known so far, and its file |
| `budget`, `clock`, `memory` | Limits |
"""
