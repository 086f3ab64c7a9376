"""Players at a table across hands."""
