"""The public functions: each command's job, once, for every front end. `optimal` exports them."""
