"""Our strongest bot against one outside bot, under the Versus rules. It needs Linux.

python -m tests.benchmarks.peers COMMAND [--rounds 100] [--anew]

Both sides lock at the same time. The peer thinks for twice the CPU time that ours has taken, and is
stopped in between. It keeps its search tree, except when garbage rises, which the protocol can tell
only by a new start. Waiting garbage is sent as `incoming`, for a peer that reads it.
"""

import argparse
import json
import resource
import shlex
import signal
import time
from collections import Counter
from subprocess import DEVNULL, PIPE, Popen

from blocks_tk.coach.bot import protocol
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.outside import legal_moves, stand_in
from blocks_tk.coach.bot.strong import StrongBot
from blocks_tk.model.modes import Setup
from blocks_tk.model.position import opening
from tests.benchmarks.selfplay import duel, made
from tests.benchmarks.strength import player

SETUP = Setup.of("versus")
RULES = SETUP.rules
SEEDS = 1_000_000  # training uses only those from here on
CPU_RATIO, MOST_BYTES, POLL, MOST_IDLE_POLLS, MOST_TRIES = 2, 4 * 2**30, 0.002, 100, 20
OUTCOMES = {0: "won", 1: "lost", None: "drawn"}


class Peer:
    """A player. When the bot has no move that the rules allow, one is made for it."""

    def __init__(self, command, anew, counts):
        self.process = Popen(shlex.split(command), stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
        resource.prlimit(self.process.pid, resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
        self.anew, self.counts, self.news = anew, counts, None
        self.process.stdout.readline()
        self.ask(protocol.rules_packet(RULES))
        self.due = self.start = self.cpu()

    def cpu(self):
        return time.clock_gettime(~self.process.pid << 3 | 2)  # as clock_getcpuclockid gives it

    def send(self, *packets):
        self.process.stdin.write(b"".join(map(protocol.encode, packets)))
        self.process.stdin.flush()

    def ask(self, packet):
        self.send(packet)
        return json.loads(self.process.stdout.readline())

    def think(self):
        idle = used = 0
        while not self.anew and used < self.due and idle < MOST_IDLE_POLLS:
            time.sleep(POLL)
            before, used = used, self.cpu()
            idle = idle + 1 if used == before else 0

    def __call__(self, position):
        incoming = {"incoming": position.garbage.rows}
        start = protocol.start_packet(RULES, position, True) | incoming
        self.process.send_signal(signal.SIGCONT)
        self.send(*self.news or ({"type": "stop"}, start))
        self.think()
        for _try in range(1 if self.anew else MOST_TRIES):
            if named := self.ask({"type": "suggest"} | incoming)["moves"]:
                break
            time.sleep(POLL)  # It may only need more time.
        self.process.send_signal(signal.SIGSTOP)
        legal = legal_moves(RULES, position, True, named[:1])
        self.counts.update({"moves": 1, "from a kept tree": bool(self.news), "none": not legal})
        self.news = None
        if legal and not self.anew:
            outcome = made(RULES, position, legal[0]).outcome
            shown = outcome.position.queue.pieces[: 1 + RULES.previews]
            fresh = shown[-2:] if legal[0].held and not position.hold else shown[-1:]
            news = [{"type": "new_piece", "piece": kind} for kind in fresh]
            self.news = None if outcome.risen else [{"type": "play", "move": named[0]}, *news]
        return legal[0] if legal else stand_in(SETUP, VisibleState.of(RULES, position))


def one_round(args, seed, counts):
    peer, strongest = Peer(args.command, args.anew, counts), player(StrongBot(SETUP))

    def ours(position):
        began = time.process_time()
        move = strongest(position)
        counts["our seconds"] += (used := time.process_time() - began)
        peer.due += CPU_RATIO * used
        return move

    try:
        outcome = OUTCOMES[duel(RULES, seed, ours, peer)]
        counts["its seconds"] += peer.cpu() - peer.start
    except (OSError, ValueError):  # It has crashed, and the round counts for neither side.
        outcome = "failed"
    peer.process.kill()
    peer.process.wait()
    counts[outcome] += 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="of the first round")
    parser.add_argument(
        "--anew", action="store_true", help="the peer keeps no tree, and sets its own time"
    )
    args, counts = parser.parse_args(), Counter()
    if not 0 <= args.seed <= SEEDS - args.rounds:
        parser.error(f"the seeds must be below {SEEDS:,}")
    player(StrongBot(SETUP))(opening(RULES))  # loads NumPy and the network
    for seed in range(args.seed, args.seed + args.rounds):
        one_round(args, seed, counts)
        print(", ".join(f"{name}: {round(count, 1)}" for name, count in counts.items()), flush=True)


if __name__ == "__main__":
    main()
