"""The release, for every layer to read."""

VERSION = "0.1.0"
