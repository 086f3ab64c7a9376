"""What every layer shares: checks, arrays, chunks, stored formats, settings, text and files."""
