"""Keeps the server's copy of each tournament's standings, and sends it to those who follow it."""

from __future__ import annotations

from poker_fast._games import GAMES
from poker_fast.web._club import Club, ServedTournament
from poker_fast.web._wire import Json, encode, with_field

_FINISHED_KEPT = 10


def load(club: Club) -> None:
    """Reads the tournaments that are to come or in play, and the latest that are over."""
    for name in [*club.room.tournaments(finished=True), *club.room.tournaments()]:
        refresh(club, name)


def _forget_oldest(club: Club) -> None:
    over = [one for one in club.tournaments.values() if one.standings["over"]]
    for one in sorted(over, key=lambda one: one.standings["starts"])[:-_FINISHED_KEPT]:
        del club.tournaments[one.standings["name"]]


def refresh(club: Club, name: str) -> ServedTournament:
    """Reads a tournament's standings, and tells those who have finished since the last reading."""
    new = club.room.standings(name)
    view = club.room.view(next(iter(new["tables"]))) if new["tables"] and not new["over"] else {}
    new |= {key: view.get(key) for key in ("next_level", "break_until")}
    new["title"] = GAMES[new["game"]].title
    known = club.tournaments.get(name)
    old, tournament = known.standings if known else new, known or ServedTournament(standings=new)
    if not known or old != new:
        tournament.standings, tournament.outdated, club.lobby_outdated = new, True, True
        before = tournament.entrants
        tournament.entrants = {one["name"]: one for one in new["entrants"]}
        tournament.seats = {one: table for table, stacks in new["tables"].items() for one in stacks}
        if old["status"] != new["status"]:
            club.outdated_members |= before.keys()
        club.outdated_members |= {
            one
            for one in before | tournament.entrants
            if before.get(one) != tournament.entrants.get(one)
        }
        placed = {one["name"] for one in old["finishes"]}
        for finish in new["finishes"]:
            if finish["name"] not in placed:
                club.outdated_members.add(finish["name"])
                club.notify(
                    finish["name"], "finished", _finish_notice(name, finish), tournament=name
                )
        club.tournaments[name] = tournament
        _forget_oldest(club)
    return tournament


def _finish_notice(tournament: str, finish: Json) -> str:
    prize = f", and won {finish['prize']:,}" if finish["prize"] else ""
    return f"You finished in place {finish['place']} in {tournament}{prize}."


def own_part(tournament: ServedTournament, name: str) -> Json:
    """Returns where a member stands, and the requests that are open to them."""
    standings, entry, table = (
        tournament.standings,
        tournament.entrants.get(name),
        tournament.seats.get(name),
    )
    status, offer = standings["status"], standings["offer"]
    is_open = standings["entries_open"] and not standings["over"]
    may_re_enter = (
        entry and name in standings["out"] and entry["entries"] <= standings["re_entries"]
    )
    may = {
        "register": is_open and (not entry or may_re_enter),
        "unregister": entry and status == "registering",
        "add_on": is_open
        and table
        and standings["add_on_chips"]
        and entry
        and entry["add_ons"] < entry["entries"],
        "deal": table
        and not is_open
        and not offer
        and standings["pool"]
        and tournament.last_proposal != standings["hands_dealt"],
        "answer_deal": table and offer and offer["deadline"] and name not in offer["accepted"],
    }
    return {"entered": bool(entry), "table": table, "may": [key for key in may if may[key]]}


def summary(tournament: ServedTournament, name: str) -> Json:
    """Returns a tournament's line in the lobby."""
    standings = tournament.standings
    entrants = len(tournament.entrants)
    return {
        "tournament": standings["name"],
        "state": standings["status"],
        **{key: standings[key] for key in ("game", "title", "paused", "starts", "buy_in", "fee")},
        "entrants": entrants,
        "left": entrants if standings["status"] == "registering" else len(tournament.seats),
        "you": own_part(tournament, name),
    }


def field_of(tournament: ServedTournament, name: str) -> Json:
    """Returns how many are left, and a player's place among them by chips."""
    stacks = {
        one: chips
        for table in tournament.standings["tables"].values()
        for one, chips in table.items()
    }
    own = stacks.get(name)
    place = None if own is None else 1 + sum(chips > own for chips in stacks.values())
    return {"left": len(stacks), "entrants": len(tournament.entrants), "place": place}


def push_changes(club: Club) -> None:
    """Reads the tournaments that have changed, and sends them to their followers."""
    for name in club.room.tournament_news():
        refresh(club, name)
    for name, tournament in club.tournaments.items():
        if tournament.outdated and tournament.followers:
            start = encode({"type": "tournament", "tournament": name, "time": club.now})
            text = encode(tournament.standings)
            for client in tournament.followers:
                own = with_field(text, "you", encode(own_part(tournament, client.name)))
                club.send(client, with_field(start, "standings", own))
        tournament.outdated = False
