"""The host of a room: it admits guests, checks and forwards their lanes, and runs the rivals."""

import secrets
import time
from collections.abc import Iterable, Mapping
from itertools import count
from math import inf
from typing import Any

from blocks_tk.i18n import Message, Refusal
from blocks_tk.model import modes
from blocks_tk.model.inputs import Handling
from blocks_tk.model.modes import BOT_HANDLING, MOST_SEATS, RoomSeat, Setup
from blocks_tk.model.rules import REVISION
from blocks_tk.model.versus import BREAK_MS
from blocks_tk.network import messages
from blocks_tk.network.link import FLOODED, PATIENCE, Connection, Link
from blocks_tk.network.live import LONGEST_ROUND_MS, LiveMatch, messages_of
from blocks_tk.network.messages import CAUSES, EMOTES, encode, short_name
from blocks_tk.network.room import MODE, DriverFor, Member, Room
from blocks_tk.storage.entries import fields_of_setup, handling_of
from blocks_tk.storage.values import part, require, whole

_MOST_WAITING, _MARGIN_MS = 8, 200
_MOST_AHEAD, _EMOTE_EVERY, _NEWS_EVERY, _PINGS_EVERY = 1, 1.5, 0.1, 2  # seconds
_NOTICE_FOR = {"": "left", "behind": "lost", "lost": "lost"}


class _GuestLink(Link):
    id, token, handling = 0, "", Handling()
    agreed_on = 0  # the last round whose digest it has sent


class Host(Room):
    seats = MOST_SEATS
    chosen_flight = 0  # or 0 for the shortest that the pings allow
    seed: int | None = None  # or None for a new one in each match

    def __init__(self, name: str, handling: Handling, driver_for: DriverFor) -> None:
        super().__init__(handling, driver_for)
        self.members[0], self._guests = Member(0, short_name(name)), dict[int, _GuestLink]()
        self._ids, self._seated = count(1), list[int]()  # the id in each seat of the match
        self._starts, self._digests = list[float](), list[str]()  # of each of its rounds
        self._decided_at, self._emoted_at = 0.0, dict[int, float]()
        self._told: tuple[float, object] = 0, None  # when the room was last described, and how

    # What the host decides

    @property
    def players(self) -> list[Member]:
        members = self.members.copy().values()  # Discovery reads this on another thread.
        return [each for each in members if each.is_admitted and not each.watches]

    @property
    def is_settled(self) -> bool:
        """Whether every player has agreed on the latest round."""
        return not self._undecided()

    def has_place(self, watches: bool) -> bool:
        taken = sum(m.is_admitted and m.watches == watches for m in self.members.values())
        return taken < (messages.MOST_WATCHERS if watches else self.seats)

    def admit(self, id: int) -> None:
        """Raises Refusal if there is no place."""
        if not self.has_place(self.members[id].watches):
            raise Refusal(CAUSES["full"])
        if self.match:
            self._broadcast(self.match.news(inf))
        self.change(id, is_admitted=True)
        self._guests[id].send(self._description())
        if self.match and self.is_playing:
            self._show_match(self._guests[id], self.match)

    def remove(self, id: int) -> None:
        refusal = "refused" if self.has_place(self.members[id].watches) else "full"
        self._drop(id, "removed" if self.members[id].is_admitted else refusal)

    def add_rival(self, number: int, name: str) -> None:
        """Raises Refusal if there is no seat."""
        if not self.has_place(watches=False):
            raise Refusal(CAUSES["full"])
        id = next(self._ids)
        self.members[id] = Member(id, self._unique(name), is_ready=True, rival=number)

    def change(self, id: int, **fields: Any) -> None:
        fields |= {"name": self._unique(fields["name"])} if "name" in fields else {}
        self.members[id] = self.members[id]._replace(**fields)

    def set_rules(self, options: Mapping[str, int], name: str = "") -> None:
        """Options that a room lacks are left out."""
        known = {key: options[key] for key in options.keys() & self.options.keys()}
        self.options, self.rules_name = Setup.of(MODE, options=known).options, name
        self.ask_again()

    def ask_again(self) -> None:
        """Nobody is ready for a match that is not the one that they agreed to."""
        self.terms += 1
        for id, member in self.members.items():
            self.change(id, is_ready=bool(member.rival))

    def set_ready(self, is_ready: bool) -> None:
        self.change(0, is_ready=is_ready)

    def emote(self, key: str, id: int = 0) -> None:
        if self.polled_at >= self._emoted_at.get(id, -inf) + _EMOTE_EVERY:
            self._emoted_at[id] = self.polled_at
            self._announce(self.members[id].name, key)

    def leave(self) -> None:
        self._broadcast(self.match.news(inf) if self.match else ())
        self.closed = CAUSES["closed"]
        for guest in self._guests.values():
            guest.detach("closed")

    def poll(self, now: float) -> None:
        self.polled_at = now
        for _ in range(len(self.inbox)):
            self._receive(*self.inbox.popleft())
        if self.closed:
            return
        for guest in list(self._guests.values()):
            guest.tick(now)
            if guest.is_lost or (now - self._decided_at > PATIENCE and guest in self._undecided()):
                self._drop(guest.id, "lost" if guest.is_lost else "behind")
        if self.match and self.is_playing:
            self._play(self.match, now)
        elif self.is_settled and len(self.players) > 1 and all(p.is_ready for p in self.players):
            self._start(now)
        state = [*self.members.values(), self.terms, self.chosen_flight]
        if now - self._told[0] >= (_PINGS_EVERY if state == self._told[1] else _NEWS_EVERY):
            self._measure()
            self._told = now, [*self.members.values(), self.terms, self.chosen_flight]
            self._broadcast([self._description()])

    # Guests

    def _receive(self, connection: Connection, content: bytes | Message, at: float) -> None:
        guest = next((g for g in self._guests.values() if g.connection is connection), None)
        try:
            require(content != FLOODED and not self.closed, "rate")
            if isinstance(content, Message):
                (guest.detach if guest else connection.close)()
            elif guest is None:
                self._greet(connection, messages.decode(content), at)
            elif not guest.absorbs(message := messages.decode(content), at):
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
            id, guest = next(self._ids), _GuestLink(at)
            guest.id, guest.token, self._guests[id] = id, secrets.token_hex(16), guest
            self.members[id] = Member(id, name, watches, is_admitted=False)
        own = {"id": guest.id, "token": guest.token, "got": guest.received}
        connection.send(encode("welcome", **own, sent=sent, now=round(at * 1000)))
        guest.attach(connection, hello, at)

    def _objection(self, hello: dict[str, Any]) -> str:
        """Why a newcomer cannot wait to be let in, if there is a cause."""
        theirs = whole(hello, "protocol"), whole(hello, "rules")
        if theirs != (ours := (messages.PROTOCOL, REVISION)):
            self.notices.append(Message("Somebody with another version of Blocks tried to join."))
            return "older" if theirs < ours else "newer"
        if self.secret and not _same(self.secret, str(hello.get("secret"))):
            return "secret"
        has_door = sum(not each.is_admitted for each in self.members.values()) < _MOST_WAITING
        has_place = has_door and self.has_place(hello.get("watches") is True)
        return "behind" if hello.get("token") else "" if has_place else "full"

    def _hear(self, guest: _GuestLink, message: dict[str, Any], at: float) -> None:
        kind, match = message["is"], self.match
        require(kind == "bye" or self.members[guest.id].is_admitted, "is")
        if kind == "bye":
            self._drop(guest.id, "")
        elif kind == "ready":
            guest.handling = handling_of(message.get("handling"))
            is_ready = part(message, "is_ready", bool) and message.get("terms") == self.terms
            self.change(guest.id, is_ready=is_ready)
        elif kind == "emote" and part(message, "key", str) in EMOTES:
            self.emote(message["key"], guest.id)
        elif kind == "digest" and guest in self._undecided():
            require(message.get("digest") == self._digests[-1], kind)
            guest.agreed_on = len(self._digests)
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
            guest.detach(cause)
        if self.match and id in self._seated:
            self.match.end_lane(self._seated.index(id))
        if member.is_admitted and not member.rival:
            self._announce(member.name, _NOTICE_FOR.get(cause, "removed"))

    def _undecided(self) -> list[_GuestLink]:
        """The players whose digest is awaited. Nobody waits for a spectator."""
        seated = filter(None, map(self._guests.get, self._seated))
        return [each for each in seated if each.agreed_on < len(self._digests)]

    def _unique(self, name: str) -> str:
        taken = {member.name.casefold() for member in self.members.values()}
        numbered = (f"{name[: messages.LONGEST_NAME - 3]} {number}" for number in range(2, 100))
        return next(each for each in (name, *numbered) if each.casefold() not in taken)

    # The match

    def _start(self, now: float) -> None:
        self._measure()
        players, self._starts, self._digests = self.players, [], []
        own = {0: self.handling} | {id: guest.handling for id, guest in self._guests.items()}
        handlings = tuple(own.get(each.id, BOT_HANDLING) for each in players)
        room = tuple(RoomSeat(each.handicap, each.rival) for each in players)
        seed = secrets.randbits(32) if self.seed is None else self.seed
        setup = Setup(MODE, self.options, seed, handlings, room=room, flight=self.flight)
        local = (seat for seat, each in enumerate(players) if each.id not in self._guests)
        drivers = {seat: bot for seat in local if (bot := self._driver_for(setup, seat))}
        names, self._seated = tuple(each.name for each in players), [each.id for each in players]
        self.match = LiveMatch(setup, names, int(time.time()), 0, drivers)
        self._decided_at = now - BREAK_MS / 1000
        self.ask_again()
        for guest in self._admitted():
            self._show_match(guest, self.match)

    def _show_match(self, guest: _GuestLink, match: LiveMatch) -> None:
        """Tell a guest of the match. One who comes late watches, and gets all its lanes so far."""
        seat = self._seated.index(guest.id) if guest.id in self._seated else None
        fields = {"setup": fields_of_setup(match.setup), "names": match.names, "date": match.date}
        guest.agreed_on = 0
        guest.send(encode("match", seat=seat, **fields))
        for number, at in enumerate(self._starts, 1):
            lanes = match.history[number - 1] if number <= len(match.history) else []
            for data in encode("start", at=round(at * 1000)), *messages_of(number, lanes):
                guest.send(data)

    def _play(self, match: LiveMatch, now: float) -> None:
        if len(self._starts) == len(self._digests) and self.is_settled:
            at = max(self._decided_at + BREAK_MS / 1000, now + self.flight / 1000)
            self._starts.append(at)
            match.schedule(at)
            self._broadcast([encode("start", at=round(at * 1000))])
        match.run(now)
        if match.is_playing:
            self._check_lanes(match, match.clock(now))
            match.record()
            if not match.is_playing:
                self._digests.append(match.digest)
                self._decided_at = now
        self._broadcast(match.news(now))

    def _check_lanes(self, match: LiveMatch, clock: int) -> None:
        for id, field in zip(self._seated, match.contenders, strict=True):
            if id not in self.members:
                match.end_lane(field.seat)
            elif id in self._guests and not field.model.over:
                # An attack may itself have been late in coming, so it gets twice as long.
                untaken_ms = field.now - field.next_landing(match.contenders)[0]
                if max(clock - field.now, untaken_ms / 2) > PATIENCE * 1000:
                    self._drop(id, "behind")
        if clock >= LONGEST_ROUND_MS:
            self.leave()

    # Telling the guests

    def _measure(self) -> None:
        for id, guest in self._guests.items():
            self.change(id, ping=guest.ping_ms)
        slowest_path = sum(sorted(each.ping for each in self.players)[-2:]) // 2
        needed = min(max(slowest_path + _MARGIN_MS, modes.FLIGHT_MS), modes.LONGEST_FLIGHT_MS)
        self.flight = self.chosen_flight or needed

    def _description(self) -> bytes:
        members = [each._asdict() for each in self.members.values() if each.is_admitted]
        rules = {"options": self.options, "name": self.rules_name, "flight": self.flight}
        return encode("room", members=members, terms=self.terms, **rules)

    def _announce(self, name: str, what: str) -> None:
        self._notice(name, what)
        self._broadcast([encode("notice", name=name, what=what)])

    def _admitted(self) -> list[_GuestLink]:
        return [each for each in self._guests.values() if self.members[each.id].is_admitted]

    def _broadcast(self, news: Iterable[bytes]) -> None:
        for data in news:
            for guest in self._admitted():
                guest.send(data)


def _same(secret: str, claim: str) -> bool:
    return secrets.compare_digest(secret.encode(), claim.encode(errors="replace"))
