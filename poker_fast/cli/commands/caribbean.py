"""``poker-fast caribbean``: the exact edge of a table, and the best play."""

from __future__ import annotations

from typing import Annotated

import typer

from poker_fast._support.checks import short_repr
from poker_fast._support.decimals import decimal, exactly
from poker_fast._support.plots import check_plot
from poker_fast.cards import format_cards, parse_cards
from poker_fast.cli.commands import _caribbean_chart, _caribbean_sheet, _rules
from poker_fast.cli.groups import add_group
from poker_fast.cli.output import (
    CsvFlag,
    JsonFlag,
    SeedOption,
    one_format,
    progress_bar,
    say,
    say_csv,
    say_json,
    say_table,
)
from poker_fast.cli.threads import Workers, thread_pool
from poker_fast.errors import CardError, PokerError
from poker_fast.values import describe, evaluate


def analyze(
    file: Annotated[
        str | None, typer.Argument(help="Rules in TOML, or - for standard input.", metavar="FILE")
    ] = None,
    rules_file: _rules.RulesFile = None,
    pays: _rules.Pays = None,
    max_payout: _rules.MaxPayout = None,
    changes: _rules.Changes = None,
    ante: _rules.Ante = None,
    strategy: Annotated[
        str, typer.Option(help="best, always, or the least hand bet: pair, akj83 or ace-king.")
    ] = "best",
    progressive: Annotated[
        bool, typer.Option("--progressive", help="Add the progressive side bet.")
    ] = False,
    meter: Annotated[
        int | None, typer.Option(help="The meter's reading today, in chips. Default: its seed.")
    ] = None,
    five_plus_one: Annotated[
        bool, typer.Option("--five-plus-one", help="Add the 5+1 side bet.")
    ] = False,
    five_plus_one_stake: Annotated[
        int | None, typer.Option(help="Add it for so many chips. Default: the ante.")
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="The table's name. Default: that in the rules file.")
    ] = None,
    session: Annotated[
        int | None, typer.Option(metavar="N", help="Add the distribution of the net of N hands.")
    ] = None,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw the session in a PNG, SVG or PDF file.")
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="Add the edge when N players share their cards.")
    ] = None,
    target_error: Annotated[
        float, typer.Option(help="The standard error to which --players is sampled.")
    ] = 0.0002,
    seed: SeedOption = None,
    workers: Workers = 0,
    as_json: JsonFlag = False,
    as_csv: CsvFlag = False,
    reseed: Annotated[
        int | None, typer.Option(help="The meter's seed, which the house restores after a win.")
    ] = None,
) -> None:
    """Count every deal, and print the par sheet of a table, with its exact house edge."""
    from poker_fast import caribbean

    one_format(as_json, as_csv)
    if file is not None and rules_file is not None:
        raise PokerError("give one rules file, not two")
    if plot is not None:
        if session is None:
            raise PokerError("--plot draws a session: give --session too")
        check_plot(plot)
    draft = caribbean.Rules.draft()
    rules = _rules.changed_rules(
        draft,
        rules_file if file is None else file,
        changes,
        max_payout=max_payout,
        progressive=progressive or meter is not None,
        five_plus_one=five_plus_one or five_plus_one_stake is not None,
        pay=pays,
        reseed=reseed,
    )
    strategy = strategy.strip().lower()
    report = caribbean.analyze(rules, ante, strategy, meter=meter)
    combined = report.combined(five_plus_one=five_plus_one_stake)
    results = None if session is None else combined.session(session)
    shared = None
    if players is not None:
        with thread_pool(workers) as pool, progress_bar("deals") as progress:
            shared = caribbean.shared_edge(
                players,
                rules,
                ante,
                target_error=target_error,
                seed=seed,
                executor=pool,
                progress=progress,
            )
    sheet = _caribbean_sheet.Sheet(
        name=draft.title if name is None else " ".join(name.split()),
        report=report,
        edges=caribbean.edges_by_ante(rules, strategy),
        combined=combined,
        long_run=caribbean.long_run(rules.progressive) if rules.progressive else None,
        session=results,
        shared=shared,
    )
    if as_json:
        say_json(_caribbean_sheet.as_data(sheet))
    elif as_csv:
        say_csv(_caribbean_sheet.CSV_HEADER, _caribbean_sheet.as_rows(sheet))
    else:
        _caribbean_sheet.print_sheet(sheet)
    if results is not None and plot is not None:
        results.plot(plot)


def advise(
    cards: Annotated[
        list[str], typer.Argument(help="Your five cards, then the upcard.", metavar="CARDS...")
    ],
    upcard: Annotated[
        str | None, typer.Option(help="The dealer's open card, if not given last.")
    ] = None,
    seen: Annotated[
        list[str] | None, typer.Option(metavar="CARDS", help="Other cards seen at the table.")
    ] = None,
    rules_file: _rules.RulesFile = None,
    pays: _rules.Pays = None,
    max_payout: _rules.MaxPayout = None,
    changes: _rules.Changes = None,
    ante: _rules.Ante = None,
    as_json: JsonFlag = False,
) -> None:
    """Print the exact worth of betting and of folding one hand."""
    from poker_fast import caribbean

    text = " ".join(cards if upcard is None else [*cards, upcard])
    given, others = parse_cards(text), parse_cards(" ".join(seen or ()))
    if len(given) != 6 or (upcard is not None and len(parse_cards(upcard)) != 1):
        raise CardError(f"give your five cards and one upcard, not {short_repr(text)}")
    hand, up = given[:5], given[5]
    draft = caribbean.Rules.draft()
    rules = _rules.changed_rules(draft, rules_file, changes, max_payout=max_payout, pay=pays)
    advice = caribbean.advise(hand, up, rules, ante, others)
    hands = sum(advice.outcomes.values())
    if as_json:
        say_json(
            {
                "cards": [str(card) for card in hand],
                "upcard": str(up),
                "seen": [str(card) for card in others],
                "action": advice.action,
                **exactly("bet_ev", advice.bet_ev),
                **exactly("fold_ev", advice.fold_ev),
                "dealer_hands": hands,
                "outcomes": advice.outcomes,
            }
        )
        return
    say(f"{format_cards(hand)} ({describe(evaluate(hand))}) against {up}")
    if others:
        say(f"Seen: {format_cards(others)}")
    say(f"{advice.action.upper()}, by {decimal(abs(advice.bet_ev - advice.fold_ev), 6)} antes")
    say(f"A bet is worth {decimal(advice.bet_ev, 6)} antes ({advice.bet_ev}), and a fold -1.\n")
    rows = [(end.label, f"{n:,}", f"{n / hands:.4%}") for end, n in advice.outcomes.items()]
    say_table(("after a bet", "dealer's hands", "chance"), [*rows, ("all", f"{hands:,}", "")])


def chart(
    rules_file: _rules.RulesFile = None,
    pays: _rules.Pays = None,
    max_payout: _rules.MaxPayout = None,
    changes: _rules.Changes = None,
    ante: _rules.Ante = None,
    as_json: JsonFlag = False,
    as_csv: CsvFlag = False,
) -> None:
    """Print best play for every ace-king hand against every upcard."""
    from poker_fast import caribbean

    one_format(as_json, as_csv)
    draft = caribbean.Rules.draft()
    rules = _rules.changed_rules(draft, rules_file, changes, max_payout=max_payout, pay=pays)
    found = caribbean.chart(rules, ante)
    if as_json:
        say_json(_caribbean_chart.as_data(found))
    elif as_csv:
        say_csv(_caribbean_chart.CSV_HEADER, _caribbean_chart.as_rows(found))
    else:
        _caribbean_chart.print_chart(found)


def register(app: typer.Typer) -> None:
    about = "Caribbean Stud: the exact edge of a table, and the best play."
    add_group(app, "caribbean", about, analyze, advise, chart)
