"""What a player may be called."""

MAX_NAME = 200
