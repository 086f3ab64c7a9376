"""``poker-fast review``, and its page in a browser."""

import io
import json
import os
import shutil
from contextlib import ExitStack

import pytest

from poker_fast import review
from poker_fast.cli.commands import _review_workers
from tests.histories.stars_samples import CASH, TOURNAMENT
from tests.ledger.test_file import contents
from tests.review.hands import careless, open_face, text_of
from tests.test_stored import STORED

HOSTILE = "<img src=x onerror=alert(1)>\x1b[2J"


@pytest.fixture
def night(tmp_path):
    path = tmp_path / "night.phhs"
    path.write_text(text_of(careless(40)))
    return path


def test_text_and_json(cli, night):
    report = review.report(night, "Ann")
    data = json.loads(cli("review", night, "--player", "Ann", "--json").out)
    assert data == report.to_dict()
    assert (data["hands"], data["net"], data["luck"]) == (40, report.net, report.luck)
    assert data["mistakes"][0]["cost"] == report.mistakes[0].cost
    status, out, err = cli("review", night, "--player", "Ann")
    assert (status, err) == (0, "")
    assert f"{report.net:+,}  chips, in 40 hands" in out and f"{report.luck:+.2f}" in out
    assert out.count("    better  ") == 10 < report.mistake_count
    graph = [line for line in out.splitlines() if " |" in line]
    assert len(graph) == 9 and set("*.") < set("".join(graph))


def test_units_and_faults_are_told(cli, monkeypatch):
    text = "\n\n".join([CASH, TOURNAMENT, CASH.replace("Hold'em", "Omaha")]).encode()
    for flags, stream in ([], "out"), (["--json"], "err"):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text)))
        run = cli("review", "-", "--player", "Bo", *flags)
        assert run.status == 0
        assert "1 in USD, 1 in tournament chips" in getattr(run, stream)
        assert "Left out: 1 hand that could not be read" in getattr(run, stream)
        assert "is another game" in run.out


def test_refusals(cli, night, tmp_path):
    assert cli("review", night, "--player", "ann").refused("did you mean 'Ann'?")
    assert cli("review", night).refused("--player", "'Ann', 'Bo'")
    assert cli("review", night, "missing.phh", "--player", "Ann").refused("missing.phh")
    assert cli("review", night, "--player", "Ann", "--html", tmp_path).refused("--html")
    night.write_text("Dear diary")
    assert cli("review", night, "--player", "Ann").refused("not a hand history")


def test_a_page_replaces_only_an_earlier_page(cli, night, tmp_path):
    other, page = tmp_path / "tuesday.phhs", tmp_path / "page.html"
    other.write_text(text_of(careless(2, 50)))
    ledger = shutil.copy(STORED / "ledger.sqlite3", tmp_path)
    before = contents(tmp_path)
    for files in [night, other], [night, night], [night, tmp_path], [ledger, ledger]:
        assert cli("review", "--player", "Ann", "--html", *files).refused("would replace")
    assert contents(tmp_path) == before
    for file, hands in (night, "in 40 hands"), (other, "in 2 hands"):
        assert cli("review", file, "--player", "Ann", "--html", page).status == 0
        assert hands in page.read_text(encoding="utf-8")


def test_what_was_not_judged_is_said_everywhere(cli, tmp_path):
    history, page = tmp_path / "cash.txt", tmp_path / "page.html"
    history.write_text(CASH)  # Bo calls, checks, raises, and checks twice
    run = cli("review", history, "--player", "Bo", "--solves", 0, "--html", page)
    for text in run.out, page.read_text(encoding="utf-8"):
        assert "Not judged: 5 betting decisions" in text
    data = json.loads(cli("review", history, "--player", "Bo", "--solves", 0, "--json").out)
    assert (data["betting_not_judged"], data["decisions"]) == (5, 0)


def test_the_hero_needs_no_naming(cli, night, tmp_path, monkeypatch):
    ann, bo = [text_of(careless(4, 50), seat=seat) for seat in (0, 1)]
    # The hands before the first that names a hero count too, even from a pipe.
    text = (night.read_text() + bo).encode()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text)))
    run = cli("review", "-")
    assert run.out.startswith("The hands of Bo\n") and "in 44 hands" in run.out
    night.write_text(ann + bo + bo)
    assert cli("review", night).refused("several players", "--player", "'Bo', 'Ann'")
    assert cli("review", night, "--player", "Ann").status == 0
    assert cli("review", STORED / "ledger.sqlite3").refused("--player", "'Ann'")


@pytest.mark.unsanitized
def test_the_page(cli, browser, night, tmp_path):
    night.write_text(night.read_text().replace("'Ann'", json.dumps(HOSTILE)))
    path = tmp_path / "review.html"
    run = cli("review", night, "--player", HOSTILE, "--html", path)
    assert run.status == 0 and "\x1b" not in run.out
    report, page, requests = review.report(night, HOSTILE), browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    assert (page.text_content("h1"), page.locator("img").count()) == (HOSTILE, 0)
    assert requests == [path.as_uri()]
    assert page.locator("dd b").first.inner_text() == f"{report.net:+,}"
    assert page.inner_text(".caveat").startswith(f"Not judged: {report.betting_not_judged} bet")
    assert page.locator(".mistakes tbody tr").count() == report.mistake_count
    assert page.inner_text(".mistakes td").startswith(f"{report.mistakes[0].cost:.2f}")
    assert page.locator(".leaks td:first-child").all_inner_texts() == [
        leak.name for leak in report.leaks
    ]
    assert f"{report.stats.bb_per_100:+,.1f}" in page.inner_text(".positions tbody tr")
    heights = page.eval_on_selector("polyline.net", "line => [...line.points].map(p => p.y)")
    nets = [net for _, net, _ in report.graph]
    assert len(heights) == 41 and heights.index(min(heights)) == nets.index(max(nets))


@pytest.mark.unsanitized
def test_the_page_on_a_phone(cli, browser, tmp_path):
    history, path = tmp_path / f"{'long' * 20}.phhs", tmp_path / "review.html"
    history.write_text(text_of([open_face("AsAdAc2h2d", ["AsAdAc / 2h / 2d"]), *careless(6)]))
    assert cli("review", history, "--player", "Ann", "--html", path).status == 0
    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.goto(path.as_uri())
    cut_off = (
        "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.className)"
    )
    assert page.eval_on_selector_all("html, .panel", cut_off) == []
    assert page.locator(".positions, .boards, .leaks").count() == 3
    opening = page.locator(".mistakes tr", has_text="to open")
    for label in "Holding", "Played", "Better":
        boxes = [
            card.bounding_box() for card in opening.locator(f"[data-label={label}] .card").all()
        ]
        assert len(boxes) == 5 and len({box["y"] for box in boxes}) == 1
    page.close()


@pytest.mark.unsanitized
def test_only_a_long_review_starts_processes(monkeypatch):
    monkeypatch.setattr("poker_fast.cli.commands._simulate_workers.worker_count", lambda _: 2)
    with ExitStack() as stack:
        executor = _review_workers.SlowStart(stack)
        assert executor.submit(os.getpid).result() == os.getpid()
        monkeypatch.setattr(_review_workers, "_SECONDS_ALONE", 0)
        assert executor.submit(os.getpid).result() != os.getpid()
