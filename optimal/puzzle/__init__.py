"""The game that `optimal game` and `optimal mcp` both play, with no front end in it. Front ends start at `Session`."""
