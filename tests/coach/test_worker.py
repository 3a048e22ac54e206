import multiprocessing
import subprocess
import sys
import time
from pathlib import Path

import pytest

from blocks_tk.coach.worker import Worker
from blocks_tk.i18n import Refusal
from tests.coach import jobs


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.close()


def collected(job, enough=None):
    results, deadline = [], time.monotonic() + 30
    while not job.done and not (enough and len(results) >= enough):
        assert time.monotonic() < deadline
        results += job.poll()
        time.sleep(0.001)
    return results


def test_results_come_in_order_from_one_other_process(worker):
    assert collected(worker.submit(jobs.numbers, 500)) == list(range(500))
    first = collected(worker.submit(jobs.about_itself))
    assert first == collected(worker.submit(jobs.about_itself))
    assert first[0][0] != multiprocessing.current_process().pid


def test_a_job_ends_when_cancelled_or_replaced(worker):
    cancelled = worker.submit(jobs.forever)
    assert collected(cancelled, enough=1)[0] == 0
    cancelled.cancel()
    replaced = worker.submit(jobs.forever)
    assert collected(replaced, enough=1)[0] == 0
    assert collected(worker.submit(jobs.numbers, 2)) == [0, 1]
    for job in (cancelled, replaced):
        assert job.done
        assert job.poll() == []


def test_a_refusal_comes_after_the_results_before_it(worker):
    job = worker.submit(jobs.refusing)
    assert collected(job, enough=1) == [1]
    with pytest.raises(Refusal, match=r"^No\.$"):
        collected(job)
    assert job.done


@pytest.mark.parametrize(
    ("function", "cause"),
    [(jobs.broken, "by zero"), (jobs.dying, "stopped"), (lambda: iter(()), "pickle")],
)
def test_a_failure_is_named_and_the_next_job_runs(worker, function, cause):
    with pytest.raises(Refusal, match=cause):
        collected(worker.submit(function))
    assert collected(worker.submit(jobs.numbers, 1)) == [0]


def test_a_process_that_cannot_start_is_reported_and_tried_again(worker, monkeypatch):
    def refuse(_process):
        raise OSError("no more processes")

    with monkeypatch.context() as patch:
        patch.setattr(multiprocessing.get_context("spawn").Process, "start", refuse)
        with pytest.raises(Refusal, match="no more processes"):
            collected(worker.submit(jobs.numbers, 1))
    assert collected(worker.submit(jobs.numbers, 1)) == [0]


PARENT = """
import sys, time
from blocks_tk.coach.worker import Worker
from tests.coach import jobs
worker = Worker()
for function in (jobs.about_itself, jobs.stuck):
    job = worker.submit(function)
    while not (results := job.poll()):
        time.sleep(0.01)
    print(results[0], flush=True)
sys.stdin.read()
"""


@pytest.mark.parametrize("killed", [False, True], ids=["exits", "killed"])
def test_a_busy_child_ends_silently_with_its_parent(killed):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", PARENT], cwd=root, text=True, **pipes) as parent:
        assert parent.stdout.readline().endswith("False)\n")  # it has not imported tkinter
        assert parent.stdout.readline().strip().isdigit()
        if killed:
            parent.kill()
        # The child holds these pipes too, so they close only once it has gone.
        assert parent.communicate(timeout=30) == ("", "")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal that stops a process")
def test_a_stopped_child_does_not_keep_its_parent_from_ending():
    ending = "import os, signal; os.kill(results[0], signal.SIGSTOP); worker.close()"
    code = PARENT.replace("sys.stdin.read()", ending)
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=20)
    assert (done.returncode, done.stderr) == (0, b"")
