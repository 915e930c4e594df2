"""The web board: a JSON API over the library, and the page in static/ that calls it. Start at `server`, then `app`."""
