"""The release, for every layer to read."""

VERSION = "0.2.0"
