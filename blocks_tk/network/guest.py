"""A guest in a room: it plays its own field, and follows all that the host forwards."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from blocks_tk.i18n import Message
from blocks_tk.model import modes
from blocks_tk.model.inputs import Handling
from blocks_tk.model.modes import Setup
from blocks_tk.model.rules import REVISION
from blocks_tk.network import messages
from blocks_tk.network.link import FLOODED, PATIENCE, Connection, Delivery, Link
from blocks_tk.network.live import LiveMatch
from blocks_tk.network.messages import CAUSES, EMOTES, encode, name_in
from blocks_tk.network.room import CONNECTING, MODE, NOTICES, RECONNECTING, DriverFor, Member, Room
from blocks_tk.storage.entries import LAST_DATE, setup_of_fields
from blocks_tk.storage.values import part, require, whole
from blocks_tk.terminal import plain_name

_SILENCE, _DIAL_FOR, _REDIAL_AFTER = 2, 6, 0.5  # seconds
_MOST_DATE = LAST_DATE - 10**6  # The match must end before the last date too.
_NOT_A_ROOM = Message("What answers at this address is not a Blocks room.")


class Guest(Room):
    dial: Callable[[], Connection]  # Whoever owns the sockets sets it.

    def __init__(
        self, name: str, handling: Handling, driver_for: DriverFor, watches: bool = False
    ) -> None:
        super().__init__(handling, driver_for)
        self._hello = {"name": messages.short_name(name), "watches": watches}
        self._link: Link | None = None  # from the host's first answer on
        self._dialling: Connection | None = None
        self._token, self._dial_at, self._agreed_on = "", 0.0, 0

    @property
    def is_settled(self) -> bool:
        return bool(self._link and self._link.is_confirmed)

    @property
    def trouble(self) -> Message | None:
        if not self._link:
            return CONNECTING
        if not self._link.connection:
            return RECONNECTING
        return None if self.members else Message("Waiting for the host to let you in…")

    def set_ready(self, is_ready: bool) -> None:
        self._say(encode("ready", is_ready=is_ready, handling=self.handling._asdict()))

    def emote(self, index: int) -> None:
        self._say(encode("emote", index=index))

    def leave(self, why: Message = CAUSES["lost"]) -> None:
        self.closed = self.closed or why
        with suppress(ValueError):
            if self.match:
                self.match.record()
        if self._dialling:
            self._dialling.close()
        if self._link:
            self._link.detach("left")

    def _say(self, data: bytes) -> None:
        if self._link and self.members:
            self._link.send(data)

    def _tick(self, now: float) -> None:
        link = self._link
        if link:
            link.tick(now)
            if now - link.heard_at > _SILENCE:
                link.detach()
        if link.is_lost if link else self._dialling and now >= self._dial_at:
            self.leave(CAUSES["lost"] if link else Message("The room does not answer."))
        elif not (link and link.connection) and now >= self._dial_at:
            self._redial(now)
        if self.match and not self.closed:
            self.match.run(now)
            for data in self.match.news(now):
                self._say(data)
            try:
                self._agree(self.match)
            except ValueError:
                self.leave(CAUSES["broken"])

    def _redial(self, now: float) -> None:
        if self._dialling:
            self._dialling.close()
        self._dialling, self._dial_at = self.dial(), now + (_DIAL_FOR if self._link else PATIENCE)
        got, sent = self._link.received if self._link else 0, round(now * 1000)
        fields = {"protocol": messages.PROTOCOL, "rules": REVISION, "secret": self.secret}
        self._dialling.send(
            encode("hello", **fields, **self._hello, token=self._token, got=got, sent=sent)
        )

    def _agree(self, match: LiveMatch) -> None:
        """Tell the host what came of a round, once it is decided."""
        match.record()
        if not match.is_playing and self._agreed_on < len(match.history):
            self._agreed_on = len(match.history)
            self._say(encode("digest", round=self._agreed_on, digest=match.digest))

    def _receive(self, delivery: Delivery) -> None:
        (connection, content, at), link = delivery, self._link
        if connection is not (self._dialling or (link and link.connection)):
            return
        if isinstance(content, Message):
            self._dialling, self._dial_at = None, at + _REDIAL_AFTER
            if link and content != FLOODED:
                link.detach()
            else:
                self.leave(content)
            return
        try:
            if (message := messages.decode(content))["is"] == "bye":
                self.leave(CAUSES.get(str(message.get("cause")), CAUSES["closed"]))
            elif self._dialling or not link:
                self._welcomed(connection, message, at)
            elif not link.absorbs(message, at):
                self._hear(link, message, at)
        except ValueError:
            self.leave(CAUSES["broken"] if link else _NOT_A_ROOM)

    def _welcomed(self, connection: Connection, message: dict[str, Any], at: float) -> None:
        require(message["is"] == "welcome", "is")
        self.me, self._token = whole(message, "id"), part(message, "token", str)[:64]
        link = self._link = self._link or Link(at)
        link.attach(connection, message)
        link.time(message, at)
        link.heard_at, self._dialling, self._dial_at = at, None, 0

    def _hear(self, link: Link, message: dict[str, Any], at: float) -> None:
        kind, match = message["is"], self.match
        if kind == messages.LANES and match:
            match.receive(message["round"], message["parts"], at + PATIENCE)
        elif kind == "start" and match:
            self._agree(match)
            match.schedule(link.own_time(whole(message, "at") / 1000))
        elif kind == "match":
            require(not match or match.over, "match")
            self.match, self._agreed_on = self._match_of(message), 0
        elif kind == "room":
            self._describe(message)
        else:
            what = message.get("what")
            require(kind == "notice" and what in (*NOTICES, *range(len(EMOTES))), "what")
            self._notice(
                name_in(message), what if isinstance(what, str) else whole(message, "what")
            )

    def _describe(self, message: dict[str, Any]) -> None:
        members = {each.id: each for each in map(_member_of, part(message, "members", list))}
        require(
            self.me in members and len(members) <= modes.MOST_SEATS + messages.MOST_WATCHERS, "me"
        )
        self.options = Setup.of(MODE, options=part(message, "options", dict)).options
        self.members, self.rules_name = members, plain_name(part(message, "name", str))
        self.flight = whole(message, "flight", modes.LONGEST_FLIGHT_MS)

    def _match_of(self, message: dict[str, Any]) -> LiveMatch:
        setup = setup_of_fields(part(message, "setup", dict))
        names = tuple(name_in({"name": each}) for each in part(message, "names", list))
        require(setup.room and setup.revision == REVISION and len(names) == setup.players, "setup")
        require(not setup.is_prepared, "start")
        seat = None if message.get("seat") is None else whole(message, "seat", setup.players - 1)
        require(seat != 0, "seat")
        bot = None if seat is None or setup.room[seat].rival else self._driver_for(setup, seat)
        drivers = {seat: bot} if seat and bot else {}
        return LiveMatch(setup, names, whole(message, "date", _MOST_DATE), seat, drivers)


def _member_of(fields: object) -> Member:
    flags = part(fields, "watches", bool), part(fields, "is_ready", bool)
    ping, handicap = (
        whole(fields, "ping", 1000 * PATIENCE),
        whole(fields, "handicap", modes.HANDICAPS[-1]),
    )
    rival = whole(fields, "rival", modes.RIVAL_COUNT)
    return Member(whole(fields, "id"), name_in(fields), *flags, ping, handicap, rival)
