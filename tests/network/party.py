"""A room on a clock of the test's own, whose connections are queues with a delay."""

from collections import deque
from random import Random

from blocks_tk.coach.bot.pilot import Pilot
from blocks_tk.coach.bot.search import BeamBot, Budget
from blocks_tk.model.inputs import LEAVE, TAKE
from blocks_tk.model.modes import BOT_HANDLING
from blocks_tk.model.recording import read_log
from blocks_tk.model.versus import Match
from blocks_tk.network.guest import Guest
from blocks_tk.network.host import Host
from blocks_tk.network.link import Delivery
from blocks_tk.network.sockets import ENDED

SHORT = {"height": 10, "width": 6, "garbage_seconds": 2}  # Rounds then last ten seconds or so.
TICK = 0.016


def hasty(setup, seat):
    """A bot that costs little, and attacks often on a narrow field."""
    return Pilot(setup, seat, BeamBot(setup, Budget(0, 1)), 210 + 23 * seat)


def nobody(_setup, _seat):
    return None


def played_offline(replay):
    """The match that the same keys give on one computer, where every attack lands on time."""
    match = Match(replay.setup, is_punctual=True)
    for ms, seat, code in read_log(replay):
        match.advance(ms - match.now)
        if not TAKE <= code < LEAVE:
            match.enter(seat, code)
    match.advance(replay.length - match.now)
    return match


def outcome_of(match):
    results = map(match.result, range(len(match.players)))
    return match.now, match.wins, [*results], [model.position for model in match.players]


class End:
    """One end of a connection. `sent` keeps all that went out."""

    def __init__(self, party, room, guest):
        self.party, self.room, self.guest = party, room, guest
        self.coming, self.sent, self.is_open = deque(), [], True

    def send(self, data):
        party = self.party
        self.sent.append(data)
        if self.is_open and party.now >= party.cut_until.get(self.guest, 0):
            due = party.now + party.delay + party.rng.uniform(0, party.jitter)
            self.other.coming.append((due, party.tamper(self, data)))
        elif self.is_open:  # TCP never skips a message, so nothing more passes.
            self.is_open = False

    def close(self):
        self.send(ENDED)
        self.is_open = False


class Party:
    def __init__(self, guests=1, options=SHORT, delay=0, jitter=0, bot=hasty, seed=0, seats=8):
        self.now, self.delay, self.jitter, self.rng = 100.0, delay, jitter, Random(seed)
        self.cut_until, self.ends, self.guests, self.bot = {}, [], [], bot
        self.tamper = lambda _end, data: data
        self.host = Host("Ann", BOT_HANDLING, bot)
        self.host.seed, self.host.seats = seed, seats
        self.host.set_rules(options)
        for _ in range(guests):
            self.enter()

    @property
    def rooms(self):
        return [self.host, *self.guests]

    def knock(self, name="Bob", watches=False, secret=""):
        guest = Guest(name, BOT_HANDLING, self.bot)
        guest.watches = watches
        guest.dial, guest.secret, guest.lead = (
            lambda: self.dial(guest),
            secret,
            7 * len(self.guests),
        )
        self.guests.append(guest)
        self.until(lambda: guest.me or guest.closed)
        return guest

    def enter(self, name="Bob", watches=False):
        guest = self.knock(name, watches)
        self.host.admit(guest.me)
        self.until(lambda: guest.members)
        return guest

    def dial(self, guest):
        own, hosts = End(self, guest, guest), End(self, self.host, guest)
        own.other, hosts.other = hosts, own
        self.ends += own, hosts
        return own

    def end_of(self, guest):
        return next(end for end in reversed(self.ends) if end.room is guest)

    def cut(self, guest, seconds):
        self.cut_until[guest] = self.now + seconds

    def start(self):
        last = self.host.match
        self.wait(1 + 2 * self.delay)
        for room in self.rooms:
            room.set_ready(True)
        present = [room for room in self.rooms if room.members and not room.closed]
        self.until(lambda: all(room.match not in (None, last) for room in present))
        return self

    def finish(self):
        self.until(lambda: not any(room.is_playing for room in self.rooms) and self.host.is_settled)
        return self

    def step(self):
        """Each guest's clock is some seconds ahead of the host's."""
        self.now += TICK
        for end in self.ends:
            while end.coming and end.coming[0][0] <= self.now:
                at = self.now + getattr(end.room, "lead", 0)
                end.room.inbox.append(Delivery(end, end.coming.popleft()[1], at))
        for room in self.rooms:
            room.poll(self.now + getattr(room, "lead", 0))

    def wait(self, seconds):
        end = self.now + seconds
        self.until(lambda: self.now >= end)

    def until(self, condition, seconds=600):
        end = self.now + seconds
        while not condition():
            assert self.now < end, [room.closed for room in self.rooms]
            self.step()


def told(room):
    return [str(notice) for notice in room.notices]
