"""The public functions: each command's job, once, for every front end. `optimal` exports them.

Each checks its arguments, turns its options into a budget, calls the coach, the solver or the audit, and returns a
`Record`, whose `to_dict()` is the command's JSON.
"""
