"""Tournaments: ``Tournament`` has the rules and stores nothing, and a room's director runs one."""
