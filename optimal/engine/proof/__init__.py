"""Writing a bound's proof down, as the claims of a certificate."""
