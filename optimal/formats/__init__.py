"""Every reader and writer: word lists, trees, rankings and files of games."""
