"""The host of a room: it admits guests, checks and forwards their lanes, and runs the rivals."""

import secrets
import time
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from blocks_tk.i18n import Message, Refusal
from blocks_tk.model import modes
from blocks_tk.model.inputs import Handling
from blocks_tk.model.modes import BOT_HANDLING, RoomSeat, Setup
from blocks_tk.model.rules import REVISION
from blocks_tk.model.versus import BREAK_MS
from blocks_tk.network import messages
from blocks_tk.network.link import FLOODED, PATIENCE, Connection, Delivery, Link
from blocks_tk.network.live import LONGEST_ROUND_MS, LiveMatch, messages_of
from blocks_tk.network.messages import CAUSES, EMOTES, encode, short_name
from blocks_tk.network.room import MODE, DriverFor, Member, Room
from blocks_tk.storage.entries import fields_of_setup, handling_of
from blocks_tk.storage.values import part, require, whole

_MOST_WAITING, _MARGIN_MS = 8, 200
_MOST_AHEAD, _EMOTE_EVERY, _NEWS_EVERY, _PINGS_EVERY = 1, 1.5, 0.1, 2  # seconds
_NOTICE_FOR = {"": "left", "behind": "lost", "lost": "lost"}


class _Guest:
    def __init__(self, id: int, now: float) -> None:
        self.id, self.link, self.token = id, Link(now), secrets.token_hex(16)
        self.handling = Handling()
        self.agreed_on = 0  # the last round whose digest it has sent


class Host(Room):
    def __init__(
        self, name: str, handling: Handling, driver_for: DriverFor, seats: int = modes.MOST_SEATS
    ) -> None:
        super().__init__(handling, driver_for)
        self.members[0], self.seats = Member(0, short_name(name)), seats
        self.chosen_flight = 0  # or 0 for the shortest that the pings allow
        self.seed: int | None = None  # or None for a new one in each match
        self.link_trouble: Message | None = None  # while the relay cannot be reached
        self._guests: dict[int, _Guest] = {}
        self._ids, self._seated = count(1), list[int]()  # the id in each seat of the match
        self._digests: list[str] = []  # after each of its rounds
        self._scheduled, self._decided_at, self._next_at = 0, 0.0, 0.0
        self._told: tuple[float, object] = 0, None  # when the room was last described, and how
        self._emoted_at: dict[int, float] = {}

    # What the host decides

    @property
    def players(self) -> list[Member]:
        members = self.members.copy().values()  # Discovery reads this on another thread.
        return [each for each in members if each.is_admitted and not each.watches]

    def admit(self, id: int) -> None:
        """Raises Refusal if there is no place."""
        self._check_place(self.members[id].watches)
        self.change(id, is_admitted=True)
        self._guests[id].link.send(self._description())
        self._guests[id].agreed_on = len(self._digests)
        if self.match and self.is_playing:
            self._show_match(self._guests[id], self.match)

    def remove(self, id: int) -> None:
        member = self.members[id]
        refusal = "refused" if self.has_place(member.watches) else "full"
        self._drop(id, "removed" if member.is_admitted else refusal)

    def add_rival(self, number: int, name: str) -> None:
        """Raises Refusal if there is no seat."""
        self._check_place(watches=False)
        id = next(self._ids)
        self.members[id] = Member(id, self._unique(name), is_ready=True, rival=number)

    def change(self, id: int, **fields: Any) -> None:
        if "name" in fields:
            fields["name"] = self._unique(fields["name"])
        self.members[id] = self.members[id]._replace(**fields)

    def set_rules(self, options: Mapping[str, int], name: str = "") -> None:
        self.options, self.rules_name = Setup.of(MODE, options=options).options, name
        self.ask_again()

    def ask_again(self) -> None:
        """Nobody is ready for a match that is not the one that they agreed to."""
        for id, member in self.members.items():
            self.change(id, is_ready=bool(member.rival))

    def set_ready(self, is_ready: bool) -> None:
        self.change(0, is_ready=is_ready)

    def emote(self, index: int, id: int = 0) -> None:
        if self.polled_at >= self._emoted_at.get(id, -_EMOTE_EVERY) + _EMOTE_EVERY:
            self._emoted_at[id] = self.polled_at
            self._announce(self.members[id].name, index)

    def leave(self) -> None:
        if self.match:
            self._broadcast(self.match.news(float("inf")))
        self.closed = CAUSES["closed"]
        for guest in self._guests.values():
            guest.link.detach("closed")

    @property
    def trouble(self) -> Message | None:
        return self.link_trouble

    @property
    def is_settled(self) -> bool:
        return all(each.agreed_on >= len(self._digests) for each in self._admitted())

    # Guests

    def _receive(self, delivery: Delivery) -> None:
        connection, content, at = delivery
        guest = next((g for g in self._guests.values() if g.link.connection is connection), None)
        try:
            if isinstance(content, Message):
                require(content != FLOODED, "rate")
                if guest:
                    guest.link.detach()
            elif guest is None:
                self._greet(connection, messages.decode(content), at)
            elif not guest.link.absorbs(message := messages.decode(content), at):
                self._hear(guest, message, at)
        except ValueError:
            if guest:
                self._drop(guest.id, "broken")
            connection.close()

    def _greet(self, connection: Connection, hello: dict[str, Any], at: float) -> None:
        require(hello["is"] == "hello", "is")
        token, sent = str(hello.get("token", "")), whole(hello, "sent", default=0)
        guest = next((each for each in self._guests.values() if _same(each.token, token)), None)
        if cause := "" if guest else self._objection(hello):
            connection.send(encode("bye", cause=cause))
            connection.close()
            return
        if guest is None:
            name, watches = self._unique(messages.name_in(hello)), part(hello, "watches", bool)
            require(whole(hello, "got") == 0, "got")
            id = next(self._ids)
            guest = self._guests[id] = _Guest(id, at)
            self.members[id] = Member(id, name, watches, is_admitted=False)
        link, times = guest.link, {"sent": sent, "now": round(at * 1000)}
        connection.send(
            encode("welcome", id=guest.id, token=guest.token, got=link.received, **times)
        )
        link.attach(connection, hello)
        link.heard_at = at

    def _objection(self, hello: dict[str, Any]) -> str:
        """Why a newcomer cannot wait to be let in, if there is a cause."""
        theirs, ours = (
            (whole(hello, "protocol"), whole(hello, "rules")),
            (messages.PROTOCOL, REVISION),
        )
        if theirs != ours:
            self.notices.append(Message("Somebody with another version of Blocks tried to join."))
            return "older" if theirs < ours else "newer"
        if self.secret and not _same(self.secret, str(hello.get("secret"))):
            return "secret"
        if hello.get("token"):
            return "behind"
        waiting = sum(not each.is_admitted for each in self.members.values())
        has_place = self.has_place(hello.get("watches") is True)
        return "" if has_place and waiting < _MOST_WAITING else "full"

    def _hear(self, guest: _Guest, message: dict[str, Any], at: float) -> None:
        kind, match = message["is"], self.match
        require(kind == "bye" or self.members[guest.id].is_admitted, "is")
        if kind == "bye":
            self._drop(guest.id, "")
        elif kind == "ready":
            guest.handling = handling_of(message.get("handling"))
            is_ready = part(message, "is_ready", bool) and not self.is_playing
            self.change(guest.id, is_ready=is_ready)
        elif kind == "emote":
            self.emote(whole(message, "index", len(EMOTES) - 1), guest.id)
        elif kind == "digest":
            round = whole(message, "round", len(self._digests))
            require(
                round > guest.agreed_on and message.get("digest") == self._digests[round - 1], kind
            )
            guest.agreed_on = round
        elif kind == messages.LANES and match:
            seat = self._seated.index(guest.id)
            require([each.seat for each in message["parts"]] == [seat], "seat")
            match.receive(message["round"], message["parts"], at + _MOST_AHEAD)
            require(not match.is_stuck(seat), "input")
        else:
            raise ValueError(kind)

    def _drop(self, id: int, cause: str) -> None:
        """`cause` is one of `CAUSES`, or empty for a guest who has said goodbye."""
        member = self.members.pop(id)
        self._emoted_at.pop(id, None)
        if guest := self._guests.pop(id, None):
            guest.link.detach(cause)
        if self.match and id in self._seated:
            self.match.end_lane(self._seated.index(id))
        if member.is_admitted and not member.rival:
            self._announce(member.name, _NOTICE_FOR.get(cause, "removed"))

    def has_place(self, watches: bool) -> bool:
        taken = sum(m.is_admitted and m.watches == watches for m in self.members.values())
        return taken < (messages.MOST_WATCHERS if watches else self.seats)

    def _check_place(self, watches: bool) -> None:
        if not self.has_place(watches):
            raise Refusal(CAUSES["full"])

    def _unique(self, name: str) -> str:
        taken = {member.name.casefold() for member in self.members.values()}
        numbered = (f"{name[: messages.LONGEST_NAME - 3]} {number}" for number in range(2, 100))
        return next(each for each in (name, *numbered) if each.casefold() not in taken)

    # Time

    def _tick(self, now: float) -> None:
        for guest in list(self._guests.values()):
            guest.link.tick(now)
            if guest.link.is_lost:
                self._drop(guest.id, "lost")
        is_due = self._scheduled == len(self._digests) and now - self._decided_at > PATIENCE
        for guest in self._admitted() if is_due else ():
            if guest.agreed_on < len(self._digests):
                self._drop(guest.id, "behind")
        if self.match and self.is_playing:
            self._play(self.match, now)
        elif self.is_settled and len(self.players) > 1 and all(p.is_ready for p in self.players):
            self._start(now)
        self._describe(now)

    def _start(self, now: float) -> None:
        self._measure()
        players, self._digests, self._scheduled = self.players, [], 0
        own = {0: self.handling} | {id: guest.handling for id, guest in self._guests.items()}
        handlings = tuple(own.get(each.id, BOT_HANDLING) for each in players)
        seed = secrets.randbits(32) if self.seed is None else self.seed
        room = tuple(RoomSeat(each.handicap, each.rival) for each in players)
        setup = Setup.of(MODE, seed, self.options, handlings)._replace(
            room=room, flight=self.flight
        )
        local = (seat for seat, each in enumerate(players) if each.id not in self._guests)
        drivers = {seat: bot for seat in local if (bot := self._driver_for(setup, seat))}
        names, self._seated = tuple(each.name for each in players), [each.id for each in players]
        self.match = match = LiveMatch(setup, names, int(time.time()), 0, drivers)
        self._decided_at = now - BREAK_MS / 1000
        self.ask_again()
        for guest in self._admitted():
            self._show_match(guest, match)
        self._play(match, now)

    def _show_match(self, guest: _Guest, match: LiveMatch) -> None:
        """Tell a guest of the match. One who comes late watches, and gets all its lanes so far."""
        self._broadcast(match.news(float("inf")), but=guest)
        seat = self._seated.index(guest.id) if guest.id in self._seated else None
        fields = {"setup": fields_of_setup(match.setup), "names": match.names, "date": match.date}
        guest.agreed_on = 0
        guest.link.send(encode("match", seat=seat, **fields))
        for round, (at, lanes) in enumerate(match.history, 1):
            for data in _start_at(at), *messages_of(round, lanes, [0] * len(lanes)):
                guest.link.send(data)
        if self._scheduled > len(match.history):
            guest.link.send(_start_at(self._next_at))

    def _play(self, match: LiveMatch, now: float) -> None:
        if self._scheduled == len(self._digests) and self.is_settled:
            self._next_at = max(self._decided_at + BREAK_MS / 1000, now + self.flight / 1000)
            self._scheduled += 1
            match.schedule(self._next_at)
            self._broadcast([_start_at(self._next_at)])
        match.run(now)
        if match.is_playing:
            self._check_lanes(match, match.clock(now))
            match.record()
            if not match.is_playing:
                self._digests.append(match.digest)
                self._decided_at = now
        self._broadcast(match.news(now))

    def _check_lanes(self, match: LiveMatch, clock: int) -> None:
        patience = PATIENCE * 1000
        for id, field in zip(self._seated, match.contenders, strict=True):
            if id not in self.members:
                match.end_lane(field.seat)
            elif id in self._guests and not field.model.over:
                # An attack may itself have been that late in coming.
                is_dodging = field.now - field.next_landing(match.contenders)[0] > 2 * patience
                if is_dodging or clock - field.now > patience:
                    self._drop(id, "behind")
        if clock >= LONGEST_ROUND_MS:
            self.leave()

    # Telling the guests

    def _measure(self) -> None:
        for id, guest in self._guests.items():
            self.change(id, ping=guest.link.ping_ms or 0)
        slowest_path = sum(sorted(each.ping for each in self.players)[-2:]) // 2
        needed = min(max(slowest_path + _MARGIN_MS, modes.FLIGHT_MS), modes.LONGEST_FLIGHT_MS)
        self.flight = self.chosen_flight or needed

    def _description(self) -> bytes:
        members = [each._asdict() for each in self.members.values() if each.is_admitted]
        rules = {"options": self.options, "name": self.rules_name, "flight": self.flight}
        return encode("room", members=members, **rules)

    def _describe(self, now: float) -> None:
        told_at, told = self._told
        state = [*self.members.values(), self.options, self.chosen_flight]
        if now - told_at >= (_PINGS_EVERY if state == told else _NEWS_EVERY):
            self._measure()
            self._told = now, [*self.members.values(), self.options, self.chosen_flight]
            self._broadcast([self._description()])

    def _announce(self, name: str, what: str | int) -> None:
        self._notice(name, what)
        self._broadcast([encode("notice", name=name, what=what)])

    def _admitted(self) -> list[_Guest]:
        return [each for each in self._guests.values() if self.members[each.id].is_admitted]

    def _broadcast(self, news: Iterable[bytes], but: _Guest | None = None) -> None:
        for data in news:
            for guest in self._admitted():
                if guest is not but:
                    guest.link.send(data)


def _start_at(at: float) -> bytes:
    return encode("start", at=round(at * 1000))


def _same(secret: str, claim: str) -> bool:
    return secrets.compare_digest(secret.encode(), claim.encode(errors="replace"))
