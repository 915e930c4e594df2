"""The game that `optimal game` and `optimal mcp` both play, with no front end in it.

| Module | Holds |
|---|---|
| `answers` | The languages, the daily calendar and the practice words |
| `board` | One puzzle and its guesses: what may be played, and the share text |
| `session` | One window's view of the saved game. Front ends start here |
| `state`, `store` | What is saved, and the file that keeps it |
| `stats` | Streaks and the distribution of wins |
"""
