"""The game as it is played today: its past answers, and how likely they make each word."""
