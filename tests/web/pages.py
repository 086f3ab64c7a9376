"""Finds things on the web client's pages as a player would: by their roles and names."""

from urllib.parse import quote


def tap(place, name):
    """Presses the button or follows the link of exactly this name."""
    button, link = (place.get_by_role(role, name=name, exact=True) for role in ("button", "link"))
    button.or_(link).click()


def tile(page, name):
    """Returns a table or a tournament as it is listed."""
    return page.get_by_role("listitem", name=name, exact=True)


def dialog(page, title):
    return page.get_by_role("dialog", name=title, exact=True)


def fill(place, values):
    for label, value in values.items():
        place.get_by_label(label, exact=True).fill(str(value))


def address(server, page, name):
    return f"{server.url}#/{page}/{quote(name, safe='')}"


def small_targets(page):
    """Returns the controls that show, and are less than 44 pixels wide or high."""
    return page.locator(
        "a, button, summary, select, .switch, input:not([role=switch])"
    ).evaluate_all(
        """controls => controls.filter(control => {
            const { width, height } = control.getBoundingClientRect();
            return width && Math.min(width, height) < 44;
        }).map(control => control.outerHTML)"""
    )
