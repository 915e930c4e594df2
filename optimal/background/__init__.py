"""Searches that run behind a front end which must stay responsive: the web board, the terminal game and MCP."""
