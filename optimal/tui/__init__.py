"""The terminal game. It draws `optimal.puzzle` with Textual, and holds no rule of its own."""
