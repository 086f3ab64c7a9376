"""Fills the pages of docs/reference/api/ from the docstrings.

Each page is named for a package. A paragraph of names in it, such as "`Hand`, `Rules`", becomes
their entries. tests/surface.py decides which members are public.
"""

import ast
import inspect
import re
from textwrap import indent

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.ext.napoleon import GoogleDocstring

import poker_fast as pf
from docs.site import signatures
from tests import declarations, surface

FOLDER = "docs/reference/api/"
NAMES = re.compile(r"(?<=\n\n)`\w+`(?:,\s`\w+`)*$", re.M)
NOTE = re.compile(r"^On the manual's site, .*?\n\n", re.M | re.S)


def directive(head: str, options: list[str], body: str = "") -> str:
    return f".. {head}\n" + indent("\n".join([*options, "", body]), "   ") + "\n\n"


def member_entry(app: Sphinx, kind: type, member: str) -> str:
    """Returns the entry of a method, a property or a field.

    autodoc cannot do this: it finds neither the stubs of inherited C members nor ``Attributes:``.
    """
    text = declarations.member_docstring(kind, member)
    text = str(GoogleDocstring(text, app.config, what="method"))
    parameters = surface.method(kind, member)
    if parameters is None:
        declared = signatures.of_attribute(kind, member)
        return directive(f"py:attribute:: {member}", [f":type: {declared}"] * bool(declared), text)
    signature = f"({', '.join(parameters)})"
    for declaration in declarations.of_member(kind, member):
        if isinstance(declaration.node, ast.FunctionDef):
            signature = signatures.of_function(declaration)
            break
    wrapper = type(inspect.getattr_static(kind, member))
    options = [f":{wrapper.__name__}:"] if wrapper in (classmethod, staticmethod) else []
    return directive(f"py:method:: {member}{signature}", options, text)


def public_base(kind: type) -> str:
    """Returns a sentence that names the nearest base that a user may rely on, if there is one."""
    for base in kind.__mro__[1:]:
        if base in surface.BASES or base in (Exception, KeyboardInterrupt):
            package = "~poker_fast." if getattr(pf, base.__name__, None) is base else ""
            return f"It is a subclass of :class:`{package}{base.__name__}`.\n\n"
    return ""


def entry(app: Sphinx, path: str, found: object) -> str:
    """Returns the reStructuredText of a public name, such as ``ofc.Hand``."""
    name = path.rpartition(".")[2]
    if inspect.isclass(found):
        members = [member_entry(app, found, one) for one in declarations.members(path, found)]
        text = declarations.ATTRIBUTES.sub("", declarations.docstring(name, found))
        text = f"{GoogleDocstring(text, app.config, what='class')}\n\n{public_base(found)}"
        role = "exception" if issubclass(found, BaseException) else "class"
        head = f"py:{role}:: {name}{signatures.of_class(path, found)}"
        return directive(head, [], text + "".join(members))
    if callable(found):
        signature = signatures.of_function(declarations.of_name(name, found))
        return directive(f"autofunction:: {name}{signature}", [])
    text = declarations.docstring(name, found)
    kind = f"poker_fast.{path.removesuffix(name)}{type(found).__name__}"
    return directive(f"py:data:: {name}", [f":type: {kind}"], text)


def fill(app: Sphinx, docname: str, source: list[str]) -> None:
    if not docname.startswith(FOLDER):
        return
    package = docname.removeprefix(FOLDER)
    prefix = "" if package == "poker_fast" else f"{package}."
    exported = dict(surface.exported())

    def entries(names: re.Match[str]) -> str:
        paths = [prefix + name for name in re.findall(r"\w+", names[0])]
        return as_markdown("".join(entry(app, path, exported[path]) for path in paths))

    introduction = as_markdown(f".. automodule:: {f'poker_fast.{prefix}'.rstrip('.')}")
    source[0] = NAMES.sub(entries, NOTE.sub(introduction + "\n", source[0], count=1))


def as_markdown(rst: str) -> str:
    return f"````{{eval-rst}}\n{rst}\n````\n"


def unlink_other_types(app: Sphinx, doctree: nodes.document) -> None:
    """Leaves only public paths as links, or Sphinx would link a private class to its namesake."""
    for signature in doctree.findall(addnodes.desc_signature):
        for link in list(signature.findall(addnodes.pending_xref)):
            if not link["reftarget"].startswith("poker_fast."):
                link.replace_self(nodes.Text(link["reftarget"].rpartition(".")[2]))


def colons_for_dashes(app: Sphinx, doctree: nodes.document) -> None:
    """Replaces the "--" that Sphinx puts after an argument's name."""
    for text in list(doctree.findall(nodes.Text)):
        if text == " -- ":
            text.parent.replace(text, nodes.Text(": "))


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", colons_for_dashes)
    app.connect("doctree-read", unlink_other_types)
    app.connect("source-read", fill, priority=600)  # after the Markdown has been adapted
    return {"parallel_read_safe": True}
