"""Hands in PokerStars' text, made up for the tests, with ways to replay and to write more."""

import io

from poker_fast import histories, pineapple

# Bo's sevens take 3.05, less a rake of 0.15.
CASH = """PokerStars Hand #101:  Hold'em No Limit ($0.05/$0.10 USD) - 2024/05/06 7:08:09 ET
Table 'Vega' 6-max Seat #5 is the button
Seat 1: Ann ($10 in chips)
Seat 2: Bo ($8.50 in chips)
Seat 5: Cy ($1,200 in chips)
Ann: posts small blind $0.05
Bo: posts big blind $0.10
*** HOLE CARDS ***
Dealt to Cy [As Ks]
Cy: raises $0.20 to $0.30
Ann: folds
Bo: calls $0.20
*** FLOP *** [Ah 7c 2d]
Bo: checks
Cy: bets $0.40
Bo: raises $0.80 to $1.20
Cy: calls $0.80
*** TURN *** [Ah 7c 2d] [3s]
Bo: checks
Cy: checks
*** RIVER *** [Ah 7c 2d 3s] [9h]
Bo: checks
Cy: checks
*** SHOW DOWN ***
Bo: shows [7h 7d] (three of a kind, Sevens)
Cy: mucks hand
Bo collected $2.90 from pot
*** SUMMARY ***
Total pot $3.05 | Rake $0.15
Board [Ah 7c 2d 3s 9h]
Seat 1: Ann (small blind) folded before Flop
Seat 2: Bo (big blind) showed [7h 7d] and won ($2.90) with three of a kind, Sevens
Seat 5: Cy (button) mucked [As Ks]
"""

# The button is dead, Di has just been moved here, and Bo is away and all-in from the blind.
TOURNAMENT = """PokerStars Game #102: Tournament #7, $1+$1+$0.20 USD Hold'em No Limit - \
Level IV (50/100) - 2024/05/06 7:08:09 CET [2024/05/06 1:08:09 ET]
Table '7 1' 9-max Seat #1 is the button
Seat 2: Ann (1500 in chips, $1 bounty)
Seat 3: Bo (70 in chips, $1.50 bounty) is sitting out
Seat 6: Cy (900 in chips, $1 bounty)
Seat 9: Di (2000 in chips, $1 bounty) out of hand (moved from another table into small blind)
Ann: posts the ante 10
Bo: posts the ante 10
Cy: posts the ante 10
Ann: posts small blind 50
Bo: posts big blind 60 and is all-in
*** HOLE CARDS ***
Cy: calls 100
Ann has timed out while disconnected
Ann: folds
Bo: folds
Uncalled bet (40) returned to Cy
Cy collected 200 from pot
Cy wins the $1.50 bounty for eliminating Bo
Bo finished the tournament in 4th place
Cy: doesn't show hand
*** SUMMARY ***
Total pot 200 | Rake 0
"""

# Cy is all-in for 2, and Bo for 5 on the flop: a main pot of 6, and a side pot of 6 without Cy.
# Cy's queens make a set on the first board and Bo's kings on the second. Ann's aces take only the
# first half of the side pot.
TWICE = """PokerStars Hand #103:  Hold'em No Limit ($0.05/$0.10 USD) - 2024/05/06 7:08:09 ET
Table 'Vega' 6-max Seat #3 is the button
Seat 1: Ann ($10 in chips)
Seat 2: Bo ($5 in chips)
Seat 3: Cy ($2 in chips)
Ann: posts small blind $0.05
Bo: posts big blind $0.10
*** HOLE CARDS ***
Cy: raises $1.90 to $2 and is all-in
Ann: calls $1.95
Bo: calls $1.90
*** FLOP *** [2c 7d 9h]
Ann: bets $3
Bo: calls $3 and is all-in
*** FIRST TURN *** [2c 7d 9h] [Qc]
*** FIRST RIVER *** [2c 7d 9h Qc] [3s]
*** SECOND TURN *** [2c 7d 9h] [Kc]
*** SECOND RIVER *** [2c 7d 9h Kc] [4s]
*** FIRST SHOW DOWN ***
Ann: shows [As Ad] (a pair of Aces)
Bo: shows [Ks Kd] (a pair of Kings)
Ann collected $2.90 from side pot
Cy: shows [Qs Qd] (three of a kind, Queens)
Cy collected $2.90 from main pot
*** SECOND SHOW DOWN ***
Ann: shows [As Ad] (a pair of Aces)
Bo: shows [Ks Kd] (three of a kind, Kings)
Bo collected $2.90 from side pot
Cy: mucks hand
Bo collected $2.90 from main pot
*** SUMMARY ***
Total pot $12 Main pot $5.80. Side pot $5.80. | Rake $0.40
Hand was run twice
FIRST Board [2c 7d 9h Qc 3s]
SECOND Board [2c 7d 9h Kc 4s]
"""

_STREETS = {1: "FLOP", 2: "TURN", 3: "RIVER"}


def results(text):
    return list(histories.replay(io.BytesIO(text if isinstance(text, bytes) else text.encode())))


def one(text, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    (result,) = results(text)
    return result


def nets(result):
    assert result.status in ("match", "raked"), result
    return dict(zip(result.fields["players"], map(str, result.payoffs), strict=True))


def _dollars(cents):
    return f"${cents // 100}.{cents % 100:02}".removesuffix(".00")


def _cards(cards):
    return f"[{' '.join(map(str, cards))}]"


def _title(rules):
    betting = rules.betting
    if isinstance(betting, pineapple.FixedLimit):
        return f"Limit ({_dollars(betting.small_bet)}/{_dollars(betting.big_bet)} USD)"
    limit = "Pot Limit" if isinstance(betting, pineapple.PotLimit) else "No Limit"
    return f"{limit} ({_dollars(rules.small_blind)}/{_dollars(rules.big_blind)} USD)"


def stars_text(hand, number, rake_percent=0):
    """A finished hand of hold'em, with its chips as cents."""
    names, money = [f"Player{seat}" for seat in range(hand.seat_count)], _dollars
    lines = [
        f"PokerStars Hand #{number}:  Hold'em {_title(hand.rules)} - 2024/05/06 7:08:09 ET",
        f"Table 'Vega' 9-max Seat #{len(names)} is the button",
    ]
    for seat, stack in enumerate(hand.starting_stacks):
        lines.append(f"Seat {seat + 1}: {names[seat]} ({money(stack)} in chips)")
    blinds = dict(zip((1, 0) if len(names) == 2 else (0, 1), ("small", "big"), strict=True))
    level = pot = rake = 0
    for event in hand.history:
        kind, name, chips = event.kind, names[event.seat or 0], event.chips
        if kind == "board":
            earlier = f"{_cards(hand.board[: event.street + 1])} " if event.street > 1 else ""
            lines.append(f"*** {_STREETS[event.street]} *** {earlier}{_cards(event.cards)}")
            level = 0
        elif kind == "deal" and event.seat == 0:
            lines += ["*** HOLE CARDS ***", f"Dealt to {name} {_cards(event.cards)}"]
        elif kind == "ante":
            lines.append(f"{name}: posts the ante {money(chips)}")
        elif kind == "blind":
            blind = f"{blinds[event.seat]} blind" if event.seat in blinds else "straddle"
            lines.append(f"{name}: posts {blind} {money(chips)}")
        elif kind in ("fold", "check"):
            lines.append(f"{name}: {kind}s")
        elif kind in ("call", "bet"):
            lines.append(f"{name}: {kind}s {money(chips)}")
        elif kind == "raise":
            lines.append(f"{name}: raises {money(event.total - level)} to {money(event.total)}")
        elif kind == "return":
            lines.append(f"Uncalled bet ({money(chips)}) returned to {name}")
        elif kind == "show":
            lines.append(f"{name}: shows {_cards(event.cards)} (a hand)")
        elif kind == "win":
            taken = chips * rake_percent // 100
            pot, rake = pot + chips, rake + taken
            lines.append(f"{name} collected {money(chips - taken)} from pot")
        level = max(level, event.total)
    lines += ["*** SUMMARY ***", f"Total pot {money(pot)} | Rake {money(rake)}"]
    return "\n".join(lines) + "\n\n\n\n"
