"""A plain model of a hand of Crazy Pineapple, written to be read, and slow.

It shares no rule with the product: only the records that it fills in, and the evaluators, which
have models of their own.
"""

from fractions import Fraction
from itertools import combinations

import poker_fast as pf
from poker_fast._binding.low import evaluate_low
from poker_fast.cards import mask_of
from poker_fast.pineapple import (
    Award,
    Event,
    FixedLimit,
    HalfPotLimit,
    Pot,
    PotLimit,
    Share,
    Showdown,
    ShownHand,
    SpreadLimit,
)

PREFLOP, FLOP, TURN, RIVER = range(4)
STREET_SIZES = {FLOP: 3, TURN: 1, RIVER: 1}


class Refused(Exception):
    """An illegal action. Its text is the message that the product must give."""


# Pots.


def build_pots(put_in, dead, live):
    """The main pot, and a side pot for each larger amount that a live seat has put in."""
    levels, pots, taken = sorted({put_in[seat] for seat in live}), [], 0
    for level in levels:
        # What folded seats put in above every live one goes to the last pot.
        reach = dead + sum(chips if level == levels[-1] else min(chips, level) for chips in put_in)
        if reach > taken:
            eligible = tuple(seat for seat in live if put_in[seat] >= level)
            pots.append(Pot(amount=reach - taken, eligible=eligible))
        taken = reach
    return pots


def rake_by_pot(rake, pots, dealt_in, saw_flop):
    if rake is None or (rake.no_flop_no_drop and not saw_flop):
        return [0] * len(pots)
    cap = rake.cap
    if isinstance(cap, tuple):
        cap = [chips for players, chips in cap if players <= dealt_in][-1]
    taken = []
    for pot in pots:
        due = int(pot.amount * Fraction(str(rake.percent)) / 100)
        taken.append(due if cap is None else min(due, cap - sum(taken)))
    return taken


def judge(seat, cards, board, high_low, run=0):
    sevens = [board + two for two in combinations(cards, 2)]
    high = max(pf.evaluate(seven) for seven in sevens)
    low = max(evaluate_low(mask_of(seven)) for seven in sevens) if high_low else 0
    return ShownHand(seat=seat, cards=cards, board=board, high=high, low=low, run=run)


def divide(amount, winners):
    """Equal shares, with the odd chips for the first seats from the button's left."""
    each, odd = divmod(amount, len(winners))
    return tuple(
        Share(seat=seat, chips=each + (place < odd), odd_chip=place < odd)
        for place, seat in enumerate(winners)
    )


def award(amount, eligible, hands, gave_up):
    """The high and the low shares of a pot. If nobody in it shows, it is the last one's left."""
    shown = [hand for hand in hands if hand.seat in eligible]
    if not shown:
        return divide(amount, [max(eligible, key=gave_up.index)]), ()
    highs = [hand.seat for hand in shown if hand.high == max(other.high for other in shown)]
    lows = [hand.seat for hand in shown if 0 < hand.low == max(other.low for other in shown)]
    if not lows:
        return divide(amount, highs), ()
    return divide(amount - amount // 2, highs), divide(amount // 2, lows)


# Betting.


class Betting:
    """The chips of a hand, and whose turn it is to move them. It knows no cards."""

    def __init__(self, rules, stacks, forced):
        seats = len(stacks)
        self.rules, self.stacks, self.live = rules, list(stacks), list(range(seats))
        self.street, self.log, self.collected = PREFLOP, [], [0] * seats
        order = [1, 0] if seats == 2 else self.live  # heads-up, the button posts first
        self.bets = self.post("ante", forced.antes, order)
        self.collect()
        self.dead = sum(self.post("ante", forced.dead, order))
        self.bets = self.post("blind", list(map(max, forced.blinds, forced.posts)), order)
        self.open_first_round(forced.blinds, order)

    def record(self, kind, seat, **facts):
        self.log.append(Event(**{"kind": kind, "seat": seat, "street": self.street} | facts))

    def post(self, kind, amounts, order):
        posted = [0] * len(self.stacks)
        for seat in order:
            if paid := min(amounts[seat], self.stacks[seat]):
                posted[seat] = paid
                self.stacks[seat] -= paid
                self.record(kind, seat, chips=paid, total=paid if kind == "blind" else 0)
        return posted

    def open_first_round(self, blinds, order):
        """A short big blind stands for a whole one, and a short straddle only for what it is."""
        big = largest = self.rules.big_blind if any(blinds) else 0
        first = strongest = 0
        for seat in order:
            stands_for = blinds[seat] if blinds[seat] <= big else max(big, self.bets[seat])
            if stands_for == blinds[seat] > big:
                largest = max(largest, stands_for)
            if stands_for and stands_for >= strongest:
                first, strongest = seat + 1, stands_for
        self.open_round(max(big, *self.bets), largest, first)
        if self.level:
            self.count_bet()
        # One whose blind already covers all that anybody else has is left with nothing to decide.
        second = sorted(map(self.all_in_total, self.live))[-2]
        self.waiting = [seat for seat in self.waiting if self.bets[seat] < second]

    def open_round(self, level, largest, first):
        self.waiting = self.clockwise(first, self.with_chips())
        self.level = level  # the bet to match
        self.base = level  # the level, less a fixed-limit all-in that may be completed
        self.step = self.full_raise(largest)
        self.acted, self.bet_count, self.capped = set(), 0, False

    def open_street(self):
        self.open_round(0, 0, 0)
        if len(self.waiting) < 2:
            self.waiting = []

    def collect(self):
        """Ends a round: an uncalled bet goes back, and the others go to the pot."""
        called = sorted(self.bets)[-2]
        for seat, bet in enumerate(self.bets):
            if bet > called:
                self.stacks[seat] += bet - called
                self.record("return", seat, chips=bet - called)
            self.collected[seat] += min(bet, called)
        self.bets = [0] * len(self.bets)

    @staticmethod
    def clockwise(first, seats):
        return sorted(seats, key=lambda seat: (seat < first, seat))

    def with_chips(self):
        return [seat for seat in self.live if self.stacks[seat]]

    def all_in_total(self, seat):
        return self.bets[seat] + self.stacks[seat]

    def pot(self):
        return self.dead + sum(self.collected) + sum(self.bets)

    def full_raise(self, largest):
        """A full bet or raise, in a round whose largest so far is ``largest``."""
        structure = self.rules.betting
        if isinstance(structure, FixedLimit):
            return structure.big_bet if self.street >= TURN else structure.small_bet
        if isinstance(structure, SpreadLimit):
            return min(max(structure.least, largest), structure.most)
        return max(structure.min_bet or self.rules.big_blind, largest)

    def largest_raise(self, seat):
        structure, pot_after_call = self.rules.betting, self.pot() + self.level - self.bets[seat]
        if isinstance(structure, FixedLimit):
            return self.step
        if isinstance(structure, SpreadLimit):
            return structure.most
        if isinstance(structure, PotLimit):
            return max(self.step, pot_after_call)
        if isinstance(structure, HalfPotLimit):
            return max(self.step, pot_after_call // 2)
        return self.all_in_total(seat)

    def is_full(self, rise):
        """In fixed limit, half a bet counts as a full one."""
        return (2 * rise if isinstance(self.rules.betting, FixedLimit) else rise) >= self.step

    def count_bet(self):
        structure = self.rules.betting
        self.bet_count += 1
        if structure.cap is not None and self.bet_count >= structure.cap:
            self.capped = not structure.uncapped_heads_up or len(self.with_chips()) > 2

    def to_call(self, seat):
        return min(self.level - self.bets[seat], self.stacks[seat])

    def may_fold(self, seat):
        """Even where an open fold is allowed, the last player with chips must stay for the pots."""
        return self.to_call(seat) > 0 or (self.rules.open_fold and len(self.with_chips()) > 1)

    def bar_to_raising(self, seat):
        if self.all_in_total(seat) <= self.level:
            return "calling takes the whole stack"
        if self.capped:
            return f"the round is capped at {self.rules.betting.cap} bets"
        if seat in self.acted and not self.is_full(self.level - self.bets[seat]):
            return "an all-in for less than a full raise does not reopen the betting"
        if all(self.all_in_total(other) <= self.level for other in self.live if other != seat):
            return "no other player could answer"
        return None

    def raise_range(self, seat):
        if self.bar_to_raising(seat):
            return None
        all_in = self.all_in_total(seat)
        return min(self.base + self.step, all_in), min(self.base + self.largest_raise(seat), all_in)

    def play(self, seat, action):
        kind, total = action.kind, action.amount
        if kind == "all-in":
            total = self.all_in_total(seat)
            kind = "call" if total <= self.level else "raise"
        if kind == "raise":
            self.raise_to(seat, total)
        elif kind in ("fold", "check", "call"):
            getattr(self, kind)(seat)
        else:
            raise Refused(f"seat {seat} cannot {kind} now, and must bet")
        self.acted.add(seat)

    def fold(self, seat):
        if not self.may_fold(seat):
            raise Refused(f"seat {seat} cannot fold with nothing to call")
        self.waiting.remove(seat)
        self.live.remove(seat)
        self.record("fold", seat)
        if len(self.live) == 1:
            self.waiting = []
        elif len(self.waiting) == 1 and self.level not in self.bets:
            # Only a short big blind holds the level up: whoever covers every bet owes nothing more.
            (last,) = self.waiting
            if all(self.bets[last] >= self.bets[other] for other in self.live):
                self.level = self.bets[last]

    def check(self, seat):
        if self.to_call(seat):
            raise Refused(f"seat {seat} cannot check with {self.to_call(seat):,} to call")
        self.waiting.remove(seat)
        self.record("check", seat)

    def call(self, seat):
        if not self.to_call(seat):
            raise Refused(f"seat {seat} has nothing to call, and may check")
        self.waiting.remove(seat)
        self.wager("call", seat, self.to_call(seat))

    def raise_to(self, seat, total):
        if bar := self.bar_to_raising(seat):
            raise Refused(f"seat {seat} cannot raise: {bar}")
        least, most = self.raise_range(seat)
        if not least <= total <= most:
            sizes = f"exactly {least:,}" if least == most else f"{least:,} up to {most:,}"
            raise Refused(f"seat {seat} cannot raise to {total:,}, only to {sizes}")
        if self.is_full(total - self.base):
            self.count_bet()
            self.step, self.base = self.full_raise(total - self.base), total
        elif not isinstance(self.rules.betting, FixedLimit):
            self.base = total
        self.wager("raise" if self.level else "bet", seat, total - self.bets[seat])
        self.level = total
        self.waiting = self.clockwise(seat, set(self.with_chips()) - {seat})

    def wager(self, kind, seat, chips):
        self.stacks[seat] -= chips
        self.bets[seat] += chips
        self.record(kind, seat, chips=chips, total=self.bets[seat])


# The dealer.


class PlainHand(Betting):
    """A whole hand. ``deal`` goes through it in order, and stops wherever a seat must decide."""

    def __init__(self, rules, stacks, cards, forced, mucks=(), bomb_pot=False):
        super().__init__(rules, stacks, forced)
        self.starting_stacks, self.deck, self.recorded_mucks = tuple(stacks), list(cards), mucks
        self.holes = [self.draw(rules.hole_cards) for _ in stacks]
        self.discards, self.boards = {}, [()]
        self.shown, self.mucked, self.runs_asked = [], [], []
        self.most_runs, self.result = 0, None
        for seat, cards in enumerate(self.holes):
            self.record("deal", seat, cards=cards)
        if bomb_pot:
            self.waiting = []
        self.story = self.deal()
        self.decision = next(self.story, None)

    @property
    def player(self):
        return self.waiting[0] if self.decision else None

    def apply(self, action):
        if not self.decision:
            raise Refused(f"cannot {action.kind}: the hand is over")
        self.decision(self.player, action)
        if not self.waiting:
            self.decision = next(self.story, None)

    def draw(self, count):
        cards, self.deck = tuple(self.deck[:count]), self.deck[count:]
        return cards

    def deal(self):
        """Yields the method that takes the waiting seats' decisions, each time that any wait."""
        discard = self.rules.discard
        steps = ["bet", "discard" * (discard == "preflop"), "deal", "discard" * (discard == "flop")]
        steps += ["bet", "discard" * (discard == "turn"), "deal", "bet", "deal", "bet"]
        steps = list(filter(None, steps))
        while steps and len(self.live) > 1:
            step = steps.pop(0)
            if step == "deal":
                self.street += 1
                self.boards[0] += self.deal_street(self.street, run=0)
                continue
            if step == "discard":
                self.waiting = list(self.live)
                yield self.discard
            else:
                if self.street > PREFLOP:
                    self.open_street()
                if self.waiting:
                    yield self.play
                self.collect()
            if len(self.live) > 1 and "discard" not in steps and len(self.with_chips()) < 2:
                yield from self.finish_all_in()
                break
        else:
            if len(self.live) > 1 and self.rules.showdown == "in_order":
                self.waiting = self.showing_order()
                self.record("showdown", None)
                yield self.show_or_muck
        if len(self.live) > 1 and self.rules.showdown == "all":
            self.turn_up(self.live)
        self.settle()

    def deal_street(self, street, run):
        self.record("burn", None, street=street, run=run, cards=self.draw(1))
        cards = self.draw(STREET_SIZES[street])
        self.record("board", None, street=street, run=run, cards=cards)
        return cards

    def finish_all_in(self):
        if self.rules.showdown == "in_order":
            self.turn_up(self.showing_order())
        to_come = range(self.street + 1, RIVER + 1)
        cards_a_run = sum(1 + STREET_SIZES[street] for street in to_come)
        most = min(self.rules.max_runs, len(self.deck) // cards_a_run) if to_come else 1
        if most > 1:
            self.record("runs", None, runs=most)
            self.waiting, self.most_runs = list(self.live), most
            yield self.choose_runs
            self.most_runs = 0
        self.boards *= min(self.runs_asked, default=1)
        for run in range(len(self.boards)):
            for street in to_come:
                self.boards[run] += self.deal_street(street, run)
        self.street = RIVER

    def discard(self, seat, action):
        if action.kind != "discard":
            raise Refused(f"seat {seat} cannot {action.kind} now, and must discard")
        if action.card not in self.holes[seat]:
            raise Refused(f"seat {seat} does not hold {action.card}")
        self.holes[seat] = tuple(card for card in self.holes[seat] if card != action.card)
        self.discards[seat] = action.card
        self.record("discard", seat, cards=(action.card,))
        self.waiting.remove(seat)

    def choose_runs(self, seat, action):
        if action.kind != "run" or action.amount > self.most_runs:
            asked = action if action.kind == "run" else action.kind
            raise Refused(f"seat {seat} cannot {asked} now, and must run 1 up to {self.most_runs}")
        self.runs_asked.append(action.amount)
        self.record("run", seat, runs=action.amount)
        self.waiting.remove(seat)

    def showing_order(self):
        """From the last to bet or raise on the river; if nobody did, from the button's left."""
        bettors = [e.seat for e in self.log if e.street == RIVER and e.kind in ("bet", "raise")]
        return self.clockwise(bettors[-1] if bettors else 0, self.live)

    def show(self, seat, chosen=False):
        self.shown.append(seat)
        self.record("show", seat, cards=self.holes[seat], chosen=chosen)

    def muck(self, seat, chosen=False):
        self.mucked.append(seat)
        self.record("muck", seat, chosen=chosen)

    def turn_up(self, order):
        for seat in order:
            if seat not in self.recorded_mucks:
                self.show(seat)
        for seat in self.recorded_mucks:
            if seat in order:
                self.muck(seat)

    def show_or_muck(self, seat, action):
        if action.kind not in ("show", "muck"):
            raise Refused(f"seat {seat} cannot {action.kind} now, and must show or muck")
        getattr(self, action.kind)(seat, chosen=True)
        self.waiting.remove(seat)
        if len(self.mucked) == len(self.live) - 1:  # the last hand left wins unseen
            self.waiting = []

    def settle(self):
        pots, runs = build_pots(self.collected, self.dead, self.live), len(self.boards)
        rakes = rake_by_pot(self.rules.rake, pots, len(self.stacks), self.street > PREFLOP)
        if any(rakes):
            self.record("rake", None, chips=sum(rakes))
        gave_up = self.mucked + [seat for seat in self.live if seat not in self.mucked]
        all_hands, awards = [], []
        for run, board in enumerate(self.boards):
            hands = [
                judge(seat, self.holes[seat], board, self.rules.high_low, run)
                for seat in sorted(self.shown)
            ]
            all_hands += hands
            for pot, rake in zip(pots, rakes, strict=True):
                part, odd = divmod(pot.amount - rake, runs)
                part, borne = (part + odd, rake) if run == 0 else (part, 0)
                high, low = award(part, pot.eligible, hands, gave_up)
                shares = {"high": high, "low": low, "rake": borne, "run": run}
                awards.append(Award(amount=part + borne, eligible=pot.eligible, **shares))
                for share in high + low:
                    self.stacks[share.seat] += share.chips
                    self.record("win", share.seat, chips=share.chips, run=run)
        stacks = zip(self.stacks, self.starting_stacks, strict=True)
        self.result = Showdown(
            boards=tuple(self.boards),
            hands=tuple(all_hands),
            pots=tuple(awards),
            payoffs=tuple(after - before for after, before in stacks),
            rake=sum(rakes),
        )

    def public(self):
        """The fields of a view that are the same for every seat, but for the history."""
        seat, betting = self.player, self.decision == self.play
        return {
            "rules": self.rules,
            "player": seat,
            "street": self.street,
            "discarding": self.decision == self.discard,
            "showing": self.decision == self.show_or_muck,
            "most_runs": self.most_runs,
            "board": self.boards[0],
            "starting_stacks": self.starting_stacks,
            "stacks": tuple(self.stacks),
            "bets": tuple(self.bets),
            "collected": tuple(self.collected),
            "dead": self.dead,
            "pot": self.pot(),
            "live": tuple(self.live),
            "to_call": self.to_call(seat) if betting else 0,
            "may_fold": betting and self.may_fold(seat),
            "raise_range": self.raise_range(seat) if betting else None,
            "result": self.result,
        }
