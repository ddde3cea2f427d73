"""The commands around a run."""

import json
import os
import pty
import struct
import subprocess

import pytest
from support import ENVIRONMENT, ROOT, Results, command, pentad


def test_summary_and_default_folder(case, device):
    case.add("gpudevice = -1", "doubleprecision = 1")
    flags = ("--device", device, "--precision", "single", "--threads", 3, "--set", "seed=7")
    done = pentad("run", case.file, *flags, "--quiet", cwd=case.folder)
    assert done.stdout + done.stderr == ""
    results = Results(case.folder / "BG_param.out")
    summary = results.summary
    expected = {
        "solver": "flood",
        "device": device,
        "precision": "single",
        "threads": 3,
        "ranks": 1,
        "seed": 7,
        "finished": True,
    }
    assert summary.items() >= expected.items()
    assert summary["steps"] == len(results.gauge("gauge1.txt"))
    assert summary["updates_per_second"] * summary["wall_seconds"] > summary["steps"] * 64 * 48
    assert summary["settings"]["river"][0]["x1"] == 1110
    totals = summary["results"]
    assert totals["volume_initial"] == pytest.approx(4 * results["h"][0].sum())
    assert totals["volume_final"] == pytest.approx(4 * results["h"][-1].sum())
    assert totals["volume_rivers"] == 440
    assert totals["volume_error"] < 1e-5
    assert totals["max_depth"] == results["h"][-1].max()
    assert totals["wet_cells"] == (results["h"][-1] > 1e-4).sum()


def test_without_a_gpu_the_flag_fails_and_the_file_falls_back(case):
    if "gpu 0" in pentad("info").stdout:
        pytest.skip("there is a GPU")
    assert "a GPU was asked for" in case.refused("--device", "gpu")
    case.add("gpudevice = 0")
    assert case.run().summary["device"] == "cpu"
    assert "running on the CPU" in case.last.stderr


def test_check_describes_and_writes_nothing(case):
    before = set(case.folder.iterdir())
    report = pentad("check", case.file, "--set", "theta=1.5", cwd=case.folder).stdout
    assert "theta = 1.5" in report
    assert "64 x 48 cells" in report
    assert "memory needed" in report
    assert set(case.folder.iterdir()) == before


def test_outputs_stay_in_the_output_folder(case):
    case.add("TSnodesout = ../gauge2.txt,1060,548", "TSnodesout = deep/er/gauge3.txt,1070,548")
    assert "gauge2.txt" in case.run().gauges
    assert (case.out / "deep" / "er" / "gauge3.txt").exists()


@pytest.mark.parametrize(
    "arguments",
    [[], ["walk"], ["run"], ["run", "nothing.txt"], ["bench", "flod"], ["example", "no"]],
)
def test_bad_command_lines_exit_with_2(arguments):
    assert pentad(*arguments, status=2).stderr.startswith("pentad: error: ")


def test_an_example_is_written_out_and_draws_its_picture(tmp_path, device):
    assert "flood-river" in pentad("example").stdout
    pentad("example", "flood-river", tmp_path)
    pentad("run", "case.toml", "--device", device, "--set", "endtime=30", cwd=tmp_path)
    assert Results(tmp_path / "case.out", "flood.nc")["hmax"][-1].max() > 0.1
    picture = (tmp_path / "case.out" / "max_depth.png").read_bytes()
    assert picture[1:4] == b"PNG"
    assert struct.unpack(">II", picture[16:24]) == (1536, 1068)

    (tmp_path / "case.toml").write_text("# mine")
    assert "already there" in pentad("example", "flood-river", tmp_path, status=2).stderr


def test_bench_prints_json(device):
    rows = json.loads(
        pentad("bench", "flood", "--size", 40, "--device", device, "--threads", 1, "--json").stdout
    )
    assert [row["name"] for row in rows] == ["flood-wet", "flood-wet-double", "flood-dry"]
    for row in rows:
        assert row.pop("rate") > 0
        assert row == {"name": row["name"], "device": device, "threads": 1, "unit": "cell-steps/s"}


def test_a_terminal_gets_a_progress_bar(case):
    case.add("endtime = 90000", "outputtimestep = 0")
    ours, theirs = pty.openpty()
    arguments = command("run", case.file, "--out", case.out)
    with subprocess.Popen(
        arguments, env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=theirs
    ) as process:
        os.close(theirs)
        shown = os.read(ours, 999)
        process.terminate()
    os.close(ours)
    assert shown.startswith(b"\r[")
    assert b"updates/s" in shown


def test_the_page_of_keys_is_the_schemas():
    page = (ROOT / "docs" / "flood-keys.md").read_text()
    assert page == pentad("info", "--keys", "flood").stdout, "rewrite it with pentad info --keys"
