"""Any file that a user saves, as rows of cells."""
