"""Crazy Pineapple at the table."""
