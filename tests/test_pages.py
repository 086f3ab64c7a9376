"""The solver's page and the preflop page on a phone: all of each can be read, and tapped."""

import pytest

from poker_fast import pineapple
from poker_fast.cli.commands import _preflop_page, _solve_page
from tests.solver.spots import small, three_cards, usual

pytestmark = pytest.mark.unsanitized

HEIGHT = 844
# Lists text that passes the side of the screen, of its button or of a box that scrolls or clips,
# and any button that is under the 24 pixels that WCAG asks of a target.
FAULTS = """(width) => {
  const faults = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  for (let text; (text = texts.nextNode()); ) {
    const range = document.createRange();
    range.selectNode(text);
    const own = range.getBoundingClientRect();
    if (!own.width || !text.data.trim()) continue;
    let isCut = own.left < 0 || own.right > width;
    for (let box = text.parentElement; box; box = box.parentElement) {
      if (box.tagName !== "BUTTON" && getComputedStyle(box).overflowX === "visible") continue;
      const { left, right, bottom } = box.getBoundingClientRect();
      isCut ||= own.left < left - 0.5 || own.right > right + 0.5 || own.bottom > bottom + 1;
    }
    if (isCut) faults.push(`cut off: ${text.data}`);
  }
  for (const button of document.querySelectorAll("button:enabled")) {
    const { width, height } = button.getBoundingClientRect();
    if (width && Math.min(width, height) < 24) faults.push(`small: ${button.textContent}`);
  }
  return faults;
}"""


@pytest.fixture
def phone(browser):
    page = browser.new_page(
        viewport={"width": 390, "height": HEIGHT}, is_mobile=True, has_touch=True
    )
    errors = []
    page.on("pageerror", errors.append)
    yield page
    page.close()
    assert errors == []


def visit(page, path, line=""):
    page.goto(f"{path.as_uri()}#{line}")
    page.wait_for_selector(f'body[data-line="{line}"]')


def faults(page):
    return page.evaluate(FAULTS, page.viewport_size["width"])


def solved_page(folder, spot):
    solution = pineapple.solve(spot, iterations=2)
    _solve_page.write_solution_page(folder / "page.html", solution, spot.new_game().root)
    return folder / "page.html", solution


@pytest.mark.parametrize("bets", ["33%,100%", "10%,25%,50%,75%,100%,150%,all-in"])
def test_every_value_of_a_solved_hand_is_in_sight(phone, tmp_path, bets):
    spot = usual("QsJh2h7d3c", bets=bets, raises=None, pot=1800, stack=9100)
    path, solution = solved_page(tmp_path, spot)
    visit(phone, path)
    assert faults(phone) == []
    phone.tap("#grid >> text=AQo")
    row = phone.locator("#combos tbody tr").first
    assert row.bounding_box()["y"] < HEIGHT and row.inner_text().startswith("A♠Q♥")
    values = [float(text) for text in row.locator(".value").all_inner_texts()]
    assert values == pytest.approx([*solution.node().action_values["AsQh"].values()], abs=0.2)
    assert phone.inner_text("#combos .cell-mix").startswith("check: ")  # which hovering also shows
    phone.set_viewport_size({"width": 360, "height": 640})
    phone.evaluate("new Promise(requestAnimationFrame)")
    assert faults(phone) == []


def test_the_discards_and_the_deck_fit(phone, tmp_path, monkeypatch):
    visit(phone, solved_page(tmp_path, small(raises=None, bets={"turn": "50%"}))[0], "check, check")
    assert phone.locator("#deck button").count() == 48 and faults(phone) == []
    phone.goto("about:blank")
    monkeypatch.setattr(_solve_page, "MOST_HANDS", 0)
    path, _ = solved_page(tmp_path, three_cards())
    for line in "", "discard, discard":
        visit(phone, path, line)
        assert phone.locator("#combos td").count() and faults(phone) == []


def test_a_chart_fits(phone, tmp_path, monkeypatch):
    monkeypatch.setattr(_preflop_page, "MOST_DECISIONS", 1)
    chart, path = pineapple.chart(2, 100), tmp_path / "page.html"
    line = [*chart.node().frequencies][-1]
    _preflop_page.write_preflop_page(path, chart, line, "poker-fast pineapple preflop")
    visit(phone, path, line)
    phone.tap("#key summary")
    assert "third card" in phone.inner_text("#key") and faults(phone) == []
    phone.tap("[data-cell=K7s]")
    assert phone.locator("#hands tbody tr").first.bounding_box()["y"] < HEIGHT
    assert faults(phone) == []
    phone.tap("[data-cell=K7s]")
    assert phone.is_hidden("#hands")
    visit(phone, path, f"{line}, call")
    assert "--flop" in phone.inner_text("#end") and faults(phone) == []
