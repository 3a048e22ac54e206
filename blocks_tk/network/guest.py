"""A guest in a room: it plays its own field, and follows all that the host forwards."""

from collections.abc import Callable
from typing import Any

from blocks_tk.i18n import Message
from blocks_tk.model import modes
from blocks_tk.model.inputs import Handling
from blocks_tk.model.rules import REVISION
from blocks_tk.network import messages
from blocks_tk.network.link import FLOODED, PATIENCE, Connection, Link
from blocks_tk.network.live import LiveMatch
from blocks_tk.network.messages import CAUSES, EMOTES, encode, name_in
from blocks_tk.network.room import CONNECTING, MODE, NOTICES, RECONNECTING, DriverFor, Member, Room
from blocks_tk.storage.entries import LAST_DATE, setup_of_fields
from blocks_tk.storage.values import part, require, whole
from blocks_tk.terminal import plain_name

_SILENCE, _DIAL_FOR, _REDIAL_AFTER = 2, 6, 0.5  # seconds
_MOST_DATE = LAST_DATE - 10**6  # The match must end before the last date too.
_MOST_MEMBERS = modes.MOST_SEATS + messages.MOST_WATCHERS
_NOT_A_ROOM = Message("What answers at this address is not a Blocks room.")
_AT_THE_DOOR = Message("Waiting for the host to let you in…")


class Guest(Room):
    dial: Callable[[], Connection]  # Whoever owns the sockets sets it.
    watches = False
    _link: Link | None = None  # from the host's first answer on
    _dialling: Connection | None = None

    def __init__(self, name: str, handling: Handling, driver_for: DriverFor) -> None:
        super().__init__(handling, driver_for)
        self._name, self.trouble = messages.short_name(name), CONNECTING
        self._token, self._dial_at, self._agreed_on = "", 0.0, 0

    @property
    def is_settled(self) -> bool:
        """Whether the host has all that we sent."""
        return bool(self._link and self._link.is_confirmed)

    def set_ready(self, is_ready: bool) -> None:
        handling = self.handling._asdict()
        self._say(encode("ready", is_ready=is_ready, terms=self.terms, handling=handling))

    def emote(self, key: str) -> None:
        self._say(encode("emote", key=key))

    def leave(self, why: Message = CAUSES["lost"]) -> None:
        self.closed = self.closed or why
        self._hang_up()
        if self._link:
            self._link.detach("left")

    def poll(self, now: float) -> None:
        self.polled_at = now
        try:
            for _ in range(len(self.inbox)):
                self._receive(*self.inbox.popleft())
            if not self.closed:
                self._keep_in_touch(now)
            if self.match and not self.closed:
                self.match.run(now)
                for data in self.match.news(now):
                    self._say(data)
            self._agree()
        except ValueError:
            self.leave(CAUSES["broken"] if self._link else _NOT_A_ROOM)

    def _say(self, data: bytes) -> None:
        if self._link and self.members:
            self._link.send(data)

    def _hang_up(self) -> None:
        if self._dialling:
            self._dialling.close()
        self._dialling = None

    def _keep_in_touch(self, now: float) -> None:
        if link := self._link:
            link.tick(now)
            if now - link.heard_at > _SILENCE:
                link.detach()
            waiting = None if self.members else _AT_THE_DOOR
            self.trouble = waiting if link.connection else RECONNECTING
        if link.is_lost if link else self._dialling and now >= self._dial_at:
            self.leave(CAUSES["lost"] if link else Message("The room does not answer."))
        elif not (link and link.connection) and now >= self._dial_at:
            self._hang_up()
            self._dialling, self._dial_at = self.dial(), now + (_DIAL_FOR if link else PATIENCE)
            hello = {"protocol": messages.PROTOCOL, "rules": REVISION, "secret": self.secret}
            hello |= {"name": self._name, "watches": self.watches, "token": self._token}
            got = link.received if link else 0
            self._dialling.send(encode("hello", **hello, got=got, sent=round(now * 1000)))

    def _agree(self) -> None:
        """Record what has come. A player tells the host how a round came out."""
        if match := self.match:
            match.record()
            if match.seat and not match.is_playing and self._agreed_on < len(match.history):
                self._agreed_on = len(match.history)
                self._say(encode("digest", digest=match.digest))

    def _receive(self, connection: Connection, content: bytes | Message, at: float) -> None:
        link = self._link
        if connection is not (self._dialling or (link and link.connection)):
            return
        if isinstance(content, Message):
            self._dialling, self._dial_at = None, at + _REDIAL_AFTER
            if link and content != FLOODED:
                link.detach()
            else:
                self.leave(content)
        elif (message := messages.decode(content))["is"] == "bye":
            self.leave(CAUSES.get(str(message.get("cause")), CAUSES["closed"]))
        elif self._dialling or not link:
            require(message["is"] == "welcome", "is")
            self.me, self._token = whole(message, "id"), part(message, "token", str)[:64]
            self._link, self._dialling, self._dial_at = link or Link(at), None, 0
            self._link.attach(connection, message, at)
            self._link.time(message, at)
        elif not link.absorbs(message, at):
            self._hear(link, message, at)

    def _hear(self, link: Link, message: dict[str, Any], at: float) -> None:
        kind, match = message["is"], self.match
        if kind == messages.LANES and match:
            match.receive(message["round"], message["parts"], at + PATIENCE)
            return
        self._agree()
        if kind == "start" and match:
            match.schedule(link.own_time(whole(message, "at") / 1000))
        elif kind == "match" and not self.is_playing:
            self.match, self._agreed_on = self._match_of(message), 0
        elif kind == "room":
            members = {each.id: each for each in map(_member_of, part(message, "members", list))}
            require(self.me in members and len(members) <= _MOST_MEMBERS, "members")
            self.options = modes.Setup.of(MODE, options=part(message, "options", dict)).options
            self.members, self.rules_name = members, plain_name(part(message, "name", str))
            self.flight = whole(message, "flight", modes.LONGEST_FLIGHT_MS)
            self.terms = whole(message, "terms")
        else:
            require(kind == "notice" and message.get("what") in (*NOTICES, *EMOTES), "what")
            self._notice(name_in(message), message["what"])

    def _match_of(self, message: dict[str, Any]) -> LiveMatch:
        setup = setup_of_fields(part(message, "setup", dict))
        names = tuple(name_in({"name": each}) for each in part(message, "names", list))
        require(setup.room and setup.revision == REVISION and len(names) == setup.players, "setup")
        seat = None if message.get("seat") is None else whole(message, "seat", setup.players - 1)
        require(seat != 0 and not setup.is_prepared, "seat")
        drivers = {seat: bot} if seat and (bot := self._driver_for(setup, seat)) else {}
        return LiveMatch(setup, names, whole(message, "date", _MOST_DATE), seat, drivers)


def _member_of(fields: object) -> Member:
    flags = part(fields, "watches", bool), part(fields, "is_ready", bool)
    ping, rival = whole(fields, "ping", 1000 * PATIENCE), whole(fields, "rival", modes.RIVAL_COUNT)
    handicap = whole(fields, "handicap", modes.HANDICAPS[-1])
    return Member(whole(fields, "id"), name_in(fields), *flags, ping, handicap, rival)
