"""Trees in files: our Parquet, other people's formats, and what is made for people to read."""
