"""BG_Flood's own inputs, against the laboratory and against BG_Flood 356a42b."""

import h5py
import numpy as np
import pytest
from support import Results, pentad

pytestmark = pytest.mark.slow


def run(reference, name, out, *flags, **options):
    pentad("run", reference / name / "BG_param.txt", "--out", out, *flags, **options)
    return Results(out, f"{name}.nc")


@pytest.mark.parametrize("precision", ["single", "double"])
def test_monai(reference, device, precision, tmp_path):
    ours = run(reference, "monai", tmp_path, "--device", device, "--precision", precision)
    laboratory = np.loadtxt(reference / "monai" / "MonaiValley_WaveGages.txt", skiprows=1)
    laboratory = laboratory[(laboratory[:, 0] >= 10) & (laboratory[:, 0] <= 22.5)]
    for number, lateness in ((1, 0.3), (2, 0.3), (3, 0.5)):
        time, level = ours.gauge(f"gauge{number}.txt")[:, :2].T
        measured = laboratory[:, number] / 100
        assert level.max() == pytest.approx(measured.max(), rel=0.1)
        assert time[level.argmax()] == pytest.approx(laboratory[measured.argmax(), 0], abs=lateness)
        assert np.sqrt(np.mean((np.interp(laboratory[:, 0], time, level) - measured) ** 2)) <= 0.005
        header = (reference / "monai" / f"ref_gauge{number}.txt").read_text().splitlines()[:2]
        assert ours.gauges[f"gauge{number}.txt"].splitlines()[:2] == header

    assert ours["zb"][-1][ours["hmax"][-1] > 0.001].max() == pytest.approx(0.102, rel=0.15)
    assert ours["hmax"][-1].mean() == pytest.approx(0.07428, rel=0.02)
    assert ours["zsmax"][-1].mean() == pytest.approx(0.08854, rel=0.02)
    assert ours["twet"][-1].mean() == pytest.approx(4.495, rel=0.05)
    assert ours.summary["results"]["volume_error"] < (1e-5 if precision == "single" else 1e-11)


@pytest.mark.parametrize("precision", ["single", "double"])
def test_valley(reference, device, precision, tmp_path):
    ours = run(reference, "valley", tmp_path, "--device", device, "--precision", precision)
    assert 25 * ours["h"][-1].sum() == pytest.approx(15000, rel=0.001)
    assert ours.summary["results"]["volume_error"] < (1e-5 if precision == "single" else 1e-11)
    deepest = ours["hmax"][-1]
    assert deepest.max() == pytest.approx(1.635, rel=0.02)
    assert deepest.mean() == pytest.approx(0.12957, rel=0.02)
    assert (deepest > 0.1).sum() == pytest.approx(1518, rel=0.02)
    assert ours["twet"][-1].mean() == pytest.approx(87.25, rel=0.02)
    assert ours["Umax"][-1].mean() == pytest.approx(0.2427, rel=0.04)
    assert ours["hUmax"][-1].mean() == pytest.approx(0.1403, rel=0.04)
    assert np.all(ours["Umean"] >= np.hypot(ours["umean"], ours["vmean"]) - 1e-6)
    for number, arrival in ((1, 247), (2, 448)):
        rows = ours.gauge(f"gauge{number}.txt")
        assert rows[np.argmax(rows[:, 2] > 0.05), 0] == pytest.approx(arrival, abs=8)


def test_maps_have_bg_floods_layout(reference, tmp_path):
    run(reference, "valley", tmp_path)
    with h5py.File(tmp_path / "valley.nc") as ours, h5py.File(reference / "valley/ref.nc") as peer:
        assert set(ours) == set(peer)
        for name in peer:
            assert ours[name].shape == peer[name].shape
            if peer[name].ndim == 3:
                assert ours[name].dtype == peer[name].dtype
                for attribute in ("units", "_FillValue", "missingvalue", "grid_mapping"):
                    assert ours[name].attrs[attribute] == peer[name].attrs[attribute]
        for name in (
            "time",
            "xx_P0",
            "yy_P0",
            "zb_P0",
            "blockid",
            "blockxo",
            "blockyo",
            "blockwidth",
        ):
            np.testing.assert_array_equal(ours[name], peer[name])
        for attribute in ("xmin", "xmax", "ymin", "ymax", "minlevel", "maxlevel"):
            assert ours.attrs[attribute] == peer.attrs[attribute]


@pytest.mark.usefixtures("mpi")
def test_valley_is_bit_identical_on_three_ranks(reference, device, tmp_path):
    alone = run(reference, "valley", tmp_path / "one", "--device", device)
    shared = run(reference, "valley", tmp_path / "three", "--device", device, ranks=3)
    assert shared.summary["ranks"] == 3
    shared.assert_same(alone)
