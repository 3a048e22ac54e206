"""A small outside bot with one habit: python outsider.py HABIT [FILE].

It stands each piece on the highest cell of the middle columns. FILE gets its process ids.
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

EXITS = {
    "crashes": "out of \x1b[31mcheese",
    "quits": 0,
    "rambles": "starting\nno more" + " cheese" * 3000,
}


def command(habit, *more):
    return " ".join(f'"{word}"' for word in (sys.executable, __file__, habit, *more))


def say(kind, **fields):
    print(json.dumps({"type": kind, **fields}), flush=True)


def move(start):
    kind, board = start["queue"][0], start["board"]
    under = {"I": (3, 4, 5, 6), "O": (4, 5)}.get(kind, (3, 4, 5))
    raised = {"S": 5, "Z": 3}.get(kind)
    tops = (y + (x != raised) for x in under for y, row in enumerate(board) if row[x])
    place = {"type": kind, "orientation": "north", "x": 4, "y": max(tops, default=0)}
    return {"location": place, "spin": "none"}


def suggest(habit, start, age):
    good = move(start)
    floating = {**good, "location": {**good["location"], "y": 12}}
    match habit:
        case _ if habit in EXITS:
            sys.exit(EXITS[habit])
        case "dies":
            signal.raise_signal(signal.SIGTERM)
        case "closes":
            os.close(1)
            time.sleep(60)
        case "hangs":
            time.sleep(60)
        case "floods" | "floods_one_line" | "floods_log":
            stream = sys.stderr if habit == "floods_log" else sys.stdout
            while True:
                stream.write('{"type": "chat"}\n' if habit == "floods" else "x" * 4096)
        case "floats":
            return [floating]
        case "babbles":
            return [{"location": {"type": "Q"}}, 7]
        case "misnames":
            print("Thinking...\n\n[1]")
            return [floating, {**good, "spin": "full"}]
        case "passes":
            return []
        case "ponders" if age < 0.02:
            return []
    return [good]


def main(habit, file=None):
    if file:
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
        Path(file).write_text(f"{os.getpid()} {child.pid}")
    say("info", name="Outsider", version="1", author="", features=None)
    start, started = None, 0
    for line in sys.stdin:
        packet = json.loads(line)
        match packet["type"]:
            case "rules":
                say("error", reason="unsupported_rules") if habit == "refuses" else say("ready")
            case "start":
                assert start is None and len(packet["board"]) == 40 and packet["queue"]
                start, started = packet, time.monotonic()
            case "suggest":
                say("suggestion", moves=suggest(habit, start, time.monotonic() - started))
            case "stop":
                start = None
    time.sleep(60)  # it heeds neither `quit` nor the end of its input


if __name__ == "__main__":
    main(*sys.argv[1:])
