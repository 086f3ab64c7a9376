"""Adapts Markdown that is written for GitHub: the contents, named files, and links to source."""

import re
from pathlib import Path

from sphinx.application import Sphinx

LINK = re.compile(r"(?<!!)\[([^\[\]]+)\]\(([^)#:\s]+)(?:#[^)]*)?\)")
NAMED_FENCE = re.compile(r"^```(\w+) title=(\S+)$", re.M)
LISTED_PAGE = re.compile(r"^- \[[^\]]+\]\(([^)#]+)\.md\)", re.M)


def toctree(entries: list[str], *options: str) -> str:
    """Returns a table of contents that shows only in the sidebar."""
    return "\n".join(["", "```{toctree}", ":hidden:", *options, "", *entries, "```", ""])


def sidebar(front_page: str, docnames: set[str]) -> str:
    """Returns a table of contents for each section of the front page, from its list of links.

    The reference also gets each page of its folder that the front page does not list.
    """
    pages = {name.removeprefix("docs/") for name in docnames}
    unlisted = sorted(pages.difference(LISTED_PAGE.findall(front_page)))
    tables = []
    for section in front_page.split("\n## ")[1:]:
        heading = section.partition("\n")[0]
        entries = LISTED_PAGE.findall(section)
        if heading == "Reference":
            entries += [page for page in unlisted if page.rpartition("/")[0] == "reference"]
        tables.append(toctree(entries, f":caption: {heading}"))
    return "".join(tables)


def without_source_links(app: Sphinx, docname: str, text: str) -> str:
    """Replaces each link to a file that the site lacks with the file's path in the repository."""
    root = Path(app.srcdir).resolve()

    def replace(link: re.Match[str]) -> str:
        words, target = link[1], ((root / docname).parent / link[2]).resolve()
        if not target.exists() or not target.is_relative_to(root):
            return link[0]  # MyST reports it
        path = target.relative_to(root).as_posix()
        if path.removesuffix(".md") in app.env.found_docs:
            return link[0]
        return f"`{path}`" if path.endswith(words.strip("`/")) else f"{words} (`{path}`)"

    return LINK.sub(replace, text)


def adapt(app: Sphinx, docname: str, source: list[str]) -> None:
    text = without_source_links(app, docname, source[0])
    text = NAMED_FENCE.sub(r"```{code-block} \1\n:caption: \2\n", text)
    if docname == app.config.root_doc:
        text += sidebar(text, app.env.found_docs)
    elif docname == "docs/reference/api":
        text += toctree(LISTED_PAGE.findall(text))
    source[0] = text


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", adapt)
    return {"parallel_read_safe": True}
