import csv
import io
import json
from fractions import Fraction

import pytest

from poker_fast import caribbean
from poker_fast.caribbean import Paytable, Progressive, Rules
from tests.caribbean.cases import DEALS


def as_json(cli, *args):
    run = cli("caribbean", *args, "--json")
    assert (run.status, run.err) == (0, "")
    return json.loads(run.out)


def test_the_sheet_shows_the_published_figures(cli):
    run = cli("caribbean", "analyze", "--progressive", "--five-plus-one", "--strategy", "BEST")
    figures = ("19,933,230,517,200", "-1,041,372,912,372", "5.224306%", "2.555286%", "2.24295")
    assert run.status == 0 and all(figure in run.out for figure in figures)
    assert "Break-even meter: 218,050" in run.out and "20,358,520" in run.out
    assert max(map(len, run.out.splitlines())) <= 80


def test_json_loses_nothing(cli):
    data = as_json(cli, "analyze", "--max-payout", 100, "--ante", 7, "--strategy", "pair")
    report = caribbean.analyze(Rules.from_dict(data["rules"]), 7, "pair")
    assert report.rules.max_payout == 100 and data["deals"] == DEALS
    for name in ("net", "house_edge", "element_of_risk", "cost"):
        assert Fraction(data[f"{name}_exact"]) == getattr(report, name)
    assert sum(line["deals"] * Fraction(line["net_exact"]) for line in data["lines"]) == report.net


def test_csv_has_the_rules_the_lines_and_the_summary(cli):
    rows = list(csv.DictReader(io.StringIO(cli("caribbean", "analyze", "--csv", "--meter", 5).out)))
    values = {(row["section"], row["item"]): row["value"] for row in rows}
    assert sum(int(row["deals"]) for row in rows if row["section"] == "game") == DEALS
    assert values["game summary", "net"] == "-1041372912372"
    assert values["progressive summary", "meter"] == "5"
    assert values["progressive summary", "break_even_meter"] == "218050"


@pytest.mark.parametrize(
    "flags",
    [
        ["--pay", "royal_flush=1000", "--pay", "flush=6"],
        ["--pay", "Royal Flush = 1,000, flush=6:1"],
        ["--pay", "1000-50-20-7-6-4-3-2-1-1"],
        ["--pay", "1,000 / 50 / 20 / 7 / 6 / 4 / 3 / 2 / 1 / 1"],
        ["--pay", "1,000,50,20,7,6,4,3,2,1,1"],
        ["--pay", "1000, 50, 20, 7, 6, 4, 3, 2, 1, 1"],
    ],
)
def test_pays_can_be_typed_in_several_ways(cli, flags):
    expected = Rules(paytable=Paytable(royal_flush=1000, flush=6))
    assert as_json(cli, "analyze", *flags)["rules"] == expected.to_dict()


def test_flags_are_laid_over_a_file_or_standard_input(cli, tmp_path, monkeypatch):
    file = tmp_path / "pays.toml"
    file.write_text("flush = 6\npair = 2\n")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(file.read_bytes())))
    expected = Rules(paytable=Paytable(flush=6, pair=3), progressive=Progressive(flush="1.5%"))
    for source in ([file], ["--rules", file], ["-"]):
        data = as_json(cli, "analyze", *source, "--pay", "pair=3,progressive.flush=1.5%")
        assert data["rules"] == expected.to_dict()


def test_advice(cli):
    advice = caribbean.advise("As Kd Jc 8c 3c", "Jh", seen="2c 2d 2h")
    seen = ("--seen", "2c2d", "--seen", "2h")
    for cards in (["AsKdJc8c3c", "Jh"], ["as", "kd", "jc", "8c", "3c", "--upcard", "J♥"]):
        data = as_json(cli, "advise", *cards, *seen)
        assert (data["action"], Fraction(data["bet_ev_exact"])) == (advice.action, advice.bet_ev)
        assert data["outcomes"] == advice.outcomes and data["dealer_hands"] == 123_410
    assert "\nFOLD, by " in cli("caribbean", "advise", "2s2d5c4c3c", "9h", "--pay", "pair=0").out


def test_the_chart_is_the_same_on_paper_in_csv_and_in_json(cli):
    page = cli("caribbean", "chart").out
    rows = list(csv.reader(io.StringIO(cli("caribbean", "chart", "--csv").out)))[1:]
    cells = as_json(cli, "chart")["cells"]
    assert [row[0] for row in rows] == list(cells) and len(rows) == 164
    for hand, *marks, note in rows:
        assert marks == [str(caribbean.ChartCell(**cell)) for cell in cells[hand].values()]
        assert f"{hand}  {''.join(m.ljust(2) for m in marks)}".replace("F", ".").strip() in page
        assert not note or f"{hand} {note}" in page
    assert "Always bet a pair or better." in page and max(map(len, page.splitlines())) <= 80
    poor = " ".join(cli("caribbean", "chart", "--pay", "pair=0").out.split())
    assert "a pair or better" not in poor and "advise for pair" in poor


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["analyze", "--pay", "flsh=5"], "flsh"),
        (["analyze", "--pay", "flush=lots"], "lots"),
        (["analyze", "--pay", "flush=-5"], "-5"),
        (["analyze", "--pay", "100-50-20"], "ten pays"),
        (["analyze", "--pay", "1,500-50-20-7-5-4-3-2-1"], "ten pays"),
        (["analyze", "--pay", "bonus.flush=5"], "bonus"),
        (["analyze", "--ante", "0"], "ante"),
        (["analyze", "--strategy", "martingale"], "martingale"),
        (["analyze", "no such file.toml"], "no such file.toml"),
        (["analyze", "a.toml", "--rules", "b.toml"], "one rules file"),
        (["analyze", __file__], "bad TOML"),
        (["chart", "--json", "--csv"], "not both"),
        (["advise", "AsKdJc8c3c"], "one upcard"),
        (["advise", "AsKdJc8c", "--upcard", "2h3h"], "one upcard"),
        (["advise", "AsKdJc8c3c", "2h", "--seen", "As"], "As is given twice"),
    ],
)
def test_bad_input_gets_one_line(cli, args, words):
    run = cli("caribbean", *args)
    assert run.refused(words) and not run.out
