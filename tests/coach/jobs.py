"""Generators for the worker's tests. The child process imports them by name."""

import os
import sys
import time
from itertools import count

from blocks_tk.i18n import Message, Refusal


def numbers(limit):
    yield from range(limit)


def forever():
    for number in count():
        time.sleep(0.002)
        yield number


def about_itself():
    yield os.getpid(), "tkinter" in sys.modules


def stuck():
    yield os.getpid()
    while True:
        pass


def refusing():
    yield 1
    raise Refusal(Message("No."))


def broken():
    yield 1 // 0


def silent(*_):
    yield time.sleep(3600)


def dying(*_):
    yield os._exit(1)


def resume_without_searching(*question):
    from blocks_tk.coach.review import analysis, stored

    del analysis.measuring
    yield from stored.resume(*question)
