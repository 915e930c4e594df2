"""The unit of work, and the policies that split a position into such units."""
