"""Stopping, in every way, and going on."""

import fcntl
import json
import os
import resource
import shutil
import signal
import subprocess
import time

import numpy as np
import pytest
from support import ENVIRONMENT, Results, command, pentad

# Too short for more than one step.
AT_ONCE = ("--max-runtime", "1e-9")


def wait_until(condition, process):
    while not condition():
        assert process.poll() is None, "the run ended first"
        time.sleep(0.002)


def test_stopping_after_every_step_changes_nothing(case, device):
    case.add("endtime = 1.2", "outputtimestep = 0.5", "resetmax = 1")
    whole = case.run("--device", device, out="whole")
    assert not case.run("--device", device, *AT_ONCE, status=3).summary["finished"]
    for _ in range(whole.summary["steps"] - 2):
        case.run("--device", device, "--resume", *AT_ONCE, status=3)
    case.run("--device", device, "--resume").assert_same(whole)
    case.run("--device", device, "--resume").assert_same(whole)


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_loses_nothing(case, device, number):
    case.add("endtime = 3000", "outputtimestep = 1000", "checkpoint.interval = 0.02")
    arguments = command("run", case.file, "--out", case.out, "--device", device)
    with subprocess.Popen(arguments, env=ENVIRONMENT, stdout=subprocess.DEVNULL) as process:
        wait_until((case.out / "checkpoint.pentad").exists, process)
        process.send_signal(number)
    assert process.returncode == (-number if number == signal.SIGKILL else 3)
    case.run("--device", device, "--resume").assert_same(case.run("--device", device, out="whole"))


def test_output_written_after_the_checkpoint_is_not_repeated(case):
    case.run(*AT_ONCE, status=3)
    shutil.copy(case.out / "checkpoint.pentad", case.folder / "early")
    whole = case.run("--resume")
    shutil.copy(case.folder / "early", case.out / "checkpoint.pentad")
    assert "records" in case.refused("--resume", "--set", "endtime=5")
    case.run("--resume").assert_same(whole)
    assert np.all(np.diff(whole.gauge("gauge1.txt")[:, 0]) > 0)


def test_a_finished_run_can_be_extended_and_keeps_its_seed(case):
    first = case.run("--set", "endtime=40")
    extended = case.run("--resume")
    extended.assert_same(case.run(out="whole"))
    assert extended.summary["seed"] == first.summary["seed"]
    assert extended.summary["seed"] != Results(case.folder / "whole").summary["seed"]


@pytest.mark.usefixtures("mpi")
def test_a_checkpoint_moves_between_rank_counts(case, device):
    case.run("--device", device, "--set", "endtime=20", ranks=3)
    case.run("--device", device, "--resume", "--set", "endtime=40")
    case.run("--device", device, "--resume", ranks=2).assert_same(
        case.run("--device", device, out="whole")
    )


def test_a_checkpoint_moves_to_the_cpu(case, device):
    case.run("--device", device, "--set", "endtime=20")
    moved = case.run("--device", "cpu", "--resume")
    np.testing.assert_allclose(
        moved["hmax"], case.run("--device", "cpu", out="whole")["hmax"], atol=1e-3
    )


def test_resuming_something_else_is_refused(case):
    assert "no checkpoint" in case.refused("--resume")
    case.run("--set", "endtime=20")
    assert "`cf` was" in case.refused("--resume", "--set", "cf=0.05")
    assert "`precision` was" in case.refused("--resume", "--precision", "double")
    assert "already at 20 s" in case.refused("--resume", "--set", "endtime=10")

    river = case.folder / "river.txt"
    river.write_text("0 0\n10 9\n100000 8\n")
    assert "series has changed" in case.refused("--resume")
    river.write_text("0 0\n10 8\n50 8\n100000 3\n")

    terrain = case.folder / "bed.nc"
    original = terrain.read_bytes()
    terrain.write_bytes(original.replace(np.array(0.5, ">f8").tobytes(), bytes(8)))
    assert "the bed has changed" in case.refused("--resume")
    terrain.write_bytes(original)

    with open(case.out / "checkpoint.pentad", "r+b") as file:
        file.seek(9000)
        file.write(b"oops")
    assert "does not match its checksum" in case.refused("--resume")


def test_results_are_replaced_only_on_request_and_inputs_never(case):
    case.run()
    (case.out / "notes.txt").write_text("mine")
    assert "--overwrite" in case.refused()
    assert "misspelt" in case.refused("--overwrite", "--set", "misspelt=1")
    assert len(case.run("--overwrite", "--set", "endtime=20")["h"]) == 2
    assert (case.out / "notes.txt").read_text() == "mine"

    case.out = case.folder
    assert "is also an input" in case.refused("--overwrite", "--set", "outfile=bed.nc")


def test_two_runs_cannot_share_a_folder(case):
    case.out.mkdir()
    descriptor = os.open(case.out, os.O_RDONLY)
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    assert "another run" in case.refused("--overwrite")
    os.close(descriptor)


def test_a_checkpoint_that_cannot_be_written_leaves_the_last_one(case):
    case.add("outvars = hmean,umean,vmean,hUmean,hUUmean", "outputtimestep = 0")
    case.run(*AT_ONCE, status=3)
    checkpoint = case.out / "checkpoint.pentad"
    before = checkpoint.read_bytes()

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) - 9999,) * 2)

    done = pentad(
        "run",
        case.file,
        "--out",
        case.out,
        "--resume",
        *AT_ONCE,
        status=1,
        preexec_fn=limit_file_size,
    )
    assert "cannot write" in done.stderr
    assert checkpoint.read_bytes() == before
    case.run("--resume").assert_same(case.run(out="whole"))


def test_a_failed_run_keeps_what_it_wrote(case, device):
    (case.folder / "river.txt").write_text("0 0\n30 0\n31 3000\n60 3000\n")
    failed = case.run("--device", device, "--set", "dtmin=0.1", status=1)
    assert "below the least allowed" in case.last.stderr
    assert list(failed.arrays["time"]) == [0, 20]
    assert failed.gauge("gauge1.txt")[-1, 0] > 29
    assert json.loads((case.out / "summary.json").read_text())["finished"] is False
