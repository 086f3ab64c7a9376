"""Pineapple OFC at the table."""
