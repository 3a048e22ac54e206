"""A rival's move: the model of people's moves proposes, and a search in its style decides."""

from collections.abc import Iterator, Sequence
from math import log
from random import Random

from blocks_tk.coach.bot.evaluation import CLEAN, DIG, SCORE, Weights
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.levels import slipped
from blocks_tk.coach.bot.lockstep import alone
from blocks_tk.coach.bot.people import likelihoods
from blocks_tk.coach.bot.pilot import Plan
from blocks_tk.coach.bot.routes import Routes, RouteStep
from blocks_tk.coach.bot.search import Budget, Node, Search
from blocks_tk.coach.bot.strong import StrongBot
from blocks_tk.coach.roster import DEEPEST, Rival
from blocks_tk.model.inputs import STEPS
from blocks_tk.model.modes import Setup
from blocks_tk.model.pieces import Move, Piece
from blocks_tk.model.record import GameRecord
from blocks_tk.model.rng import fork
from blocks_tk.model.rules import Rules
from blocks_tk.training.openers import book
from blocks_tk.training.openers.outline import GEOMETRY, field_after, places_of
from blocks_tk.training.openers.search import BuildProgress, build_order

# For each depth: the search, and what it costs in holes that a move is e times less likely.
_DEPTHS = (
    (Budget(0, 1), 2.0),
    (Budget(3, 2), 0.6),
    (Budget(6, 3), 0.3),
    (Budget(12, 4), 0.2),
    (Budget(24, 5), 0.15),
)
LEARNED_FROM = 3  # the depth from which a style with no weights of its own has the learned value
_CONSIDERED = 10  # of the likeliest moves
_PRESSED = 0.65  # of the field's height, counting the garbage that waits
_PRESSED_SLIPS = 2  # times as many
_OPENERS, _OPENER_LINES = ("hachispin", "albatross", "mr-t-spin", "gamushiro", "tki"), 3
_TAPPING = 0.3  # the share of moves on which it taps its way to the wall, up to one piece a second
_NO_SLOTS = dict.fromkeys(("slot_0", "slot_1", "slot_2", "slot_3"), -60)


def _styled(stack: dict[str, int], **play: int) -> Weights:
    return Weights(SCORE.stack._replace(**stack), SCORE.play._replace(**play))


_WEIGHTS = {
    "clumsy": CLEAN,
    "steady": CLEAN,
    "quads": _styled(_NO_SLOTS | {"ready": 110}, burn=-450, wasted_t=0, held_t=0, held_i=150),
    "digging": _styled({"lid": DIG.stack.lid, "buried": -35}, dug=450, burn=-30),
    "combos": _styled(_NO_SLOTS, combo=420, burn=-230, wasted_t=0, back_to_back=0),
    "t-spins": _styled({"slot_1": 300, "slot_2": 700, "slot_3": 700}, wasted_t=-400, attack=150),
    # A double takes to these when it is ahead of its player in digging, in attack, or in both.
    "stacking": _styled({}, dug=-500),
    "meek": CLEAN._replace(play=CLEAN.play._replace(attack=-900, dug=200)),
    "idle": CLEAN._replace(play=CLEAN.play._replace(attack=-900, dug=-700)),
}


def is_pressed(rules: Rules, sight: VisibleState) -> bool:
    height = rules.geometry.stack_height(sight.bits) + sight.waiting
    return height >= _PRESSED * rules.geometry.visible


def plan_of(setup: Setup, rival: Rival, seed: int, sight: VisibleState) -> Plan | None:
    """The first choice, as the rival's hands make it. The same arguments give the same plan."""
    rules, luck = setup.rules, Random(fork(seed, sight.now))
    line, doubt = first_choice(setup, rival, sight)
    if line is None:
        return None
    if 100 * luck.random() < rival.slips * (_PRESSED_SLIPS if is_pressed(rules, sight) else 1):
        line = slipped(Search(rules, CLEAN, sight), line, luck.getrandbits(32))
    move = line.moves[0]
    keys = Routes(rules, sight).to(move) or ()
    if luck.random() < _TAPPING / max(rival.pace, 1) ** 3:
        keys = tuple(_tapped(rules.geometry.spawns[move.piece.kind], keys))
    return Plan(move, keys, doubt)


def first_choice(
    setup: Setup | GameRecord, rival: Rival, sight: VisibleState
) -> tuple[Node | None, float]:
    """The line that the rival means to play, and how much people's choices differ here."""
    rules = setup.rules
    likely = [*likelihoods(rules, sight).items()]
    doubt = 1 - likely[0][1] if likely else 0
    if rival.depth == DEEPEST:
        return StrongBot(setup).suggest(sight), doubt
    budget, habit = _DEPTHS[rival.depth]
    search = Search(rules, _WEIGHTS.get(rival.style, SCORE), sight)
    if rival.depth >= LEARNED_FROM and rival.style not in _WEIGHTS:
        search, budget = StrongBot(setup, budget).search(sight)
    booked = _book_move(sight) if rival.style == "openers" else None
    if booked and search.is_playable(booked):
        return search.after(booked), 0

    def weighed(move: Move, likelihood: float) -> Node:
        """What a node has earned stays with every line through it, so the habit does too."""
        node, bias = search.after(move), round(habit * SCORE.hole * log(likelihood + 1e-9))
        return node._replace(value=node.value + bias, earned=node.earned + bias)

    nodes = sorted((weighed(*each) for each in likely[:_CONSIDERED]), key=lambda n: -n.value)
    in_time = (node for node in nodes if search.is_playable(node.moves[0]))
    line = alone(search.deepening(in_time, budget))
    return line if line and not line.lost else search.best(budget), doubt


def _book_move(sight: VisibleState) -> Move | None:
    """The next move of an opener, while the field is part of one and the pieces in sight fit."""
    if sight.lines > _OPENER_LINES or not sight.may_hold:
        return None
    risen = sight.grey.bit_length()
    cells = set(GEOMETRY.cells(bits := sight.bits >> risen * GEOMETRY.stride))
    openers = (each for id in _OPENERS for each in book.built_in() if each.id == id)
    for rest in (form[n:] for each in openers for form in each.forms for n in range(len(form))):
        filled = (place for place in places_of(rest[0]) if place.cells <= cells)
        progress = BuildProgress(rest, frozenset(filled))
        is_built = field_after(rest[0], progress.done)[0].bits == bits
        if is_built and (moves := build_order(progress, sight.hold, sight.pieces)):
            return moves[0]._replace(piece=moves[0].piece.moved(0, risen))
    return None


def _tapped(piece: Piece, keys: Sequence[RouteStep]) -> Iterator[RouteStep]:
    """The same route with a tap for each column, in place of a key that is held to the wall."""
    for key in keys:
        step = STEPS.get(key.action, 0) * key.held
        for left in reversed(range(abs(key.piece.x - piece.x) if step else 1)):
            yield RouteStep(key.action, key.held and not step, key.piece.moved(-step * left, 0))
        piece = key.piece
