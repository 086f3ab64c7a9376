"""Sphinx's settings for the manual's site, which ``.ci/site`` builds.

The source folder is the repository's root, so that relative links work as they do on GitHub.
"""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

import poker_fast  # noqa: E402

project = "poker_fast"
release = poker_fast.__version__

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "docs.site.pages",
    "docs.site.api",
    "docs.site.commands",
]

root_doc = "docs/index"
include_patterns = ["docs/*.md", "docs/**/*.md", "CHANGELOG.md", "CONTRIBUTING.md"]
exclude_patterns = [".*", "build"]

myst_heading_anchors = 4
# An example may shorten JSON with "...", which is not valid for the highlighter.
suppress_warnings = ["misc.highlighting_failure"]
smartquotes = False  # or the "--" of a flag would become a dash

add_module_names = False
autodoc_docstring_signature = False
autodoc_use_type_comments = False
maximum_signature_line_length = 100
napoleon_numpy_docstring = False
python_display_short_literal_types = True
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"poker_fast {release}"
html_copy_source = False
html_show_copyright = False
html_static_path = ["site/static"]
html_css_files = ["manual.css"]
html_search_scorer = str(ROOT / "docs" / "site" / "scorer.js")
html_extra_path = ["site/index.html"]
