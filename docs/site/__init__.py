"""The Sphinx extensions that make a site of the manual's plain Markdown."""
