"""Terrain, starts and settings in their many forms, and what is refused."""

import shutil
import subprocess

import h5py
import numpy as np
import pytest
from support import Case, pentad, write_asc, write_netcdf

X, Y, BED = Case.x, Case.y, Case.bed
CORNER = "xllcorner 1000\nyllcorner 500\ncellsize 2"


def use_terrain(case, name):
    case.file.write_text(case.file.read_text().replace("bed.nc", name))


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("other.nc", lambda path: write_netcdf(path, X[::-1], Y[::-1], z=BED[::-1, ::-1])),
        ("other.nc", lambda path: write_netcdf(path, X, Y, ("x", "y"), height=BED.T)),
        ("other.nc?b", lambda path: write_netcdf(path, X, Y, a=-BED, b=BED.astype("f"))),
        (
            "other.nc",
            lambda path: write_netcdf(
                path,
                X,
                Y,
                attributes={"scale_factor": 1 / 64, "add_offset": 2.0},
                z=(64 * BED - 128).astype("h"),
            ),
        ),
        ("other.asc", lambda path: write_asc(path, BED, CORNER)),
        (
            "other.asc",
            lambda path: write_asc(path, BED, "xllcenter 1001\nyllcenter 501\ncellsize 2"),
        ),
    ],
)
def test_every_form_of_terrain_gives_the_same_flood(case, name, write):
    expected = case.run(out="plain")
    np.testing.assert_array_equal(expected["zb"][0, 1:-1, 1:-1], BED[1:-1, 1:-1])
    write(case.folder / name.split("?")[0])
    use_terrain(case, name)
    case.run().assert_same(expected)


@pytest.mark.skipif(not shutil.which("gdal_translate"), reason="no gdal_translate")
def test_geotiff_brings_its_crs_and_must_be_in_metres(case):
    expected = case.run(out="plain")
    write_asc(case.folder / "bed.asc", BED, CORNER)
    use_terrain(case, "bed.tif")
    convert = ["gdal_translate", "-q", case.folder / "bed.asc", case.folder / "bed.tif", "-a_srs"]
    subprocess.run([*convert, "EPSG:4326"], check=True)
    assert "degrees" in case.refused()
    subprocess.run([*convert, "EPSG:2193"], check=True)
    case.run().assert_same(expected)
    with h5py.File(case.out / "Output.nc") as file:
        assert b"New Zealand" in file["crs"].attrs["crs_wkt"]
    (case.folder / "bed.tif").rename(case.folder / "first.tif")
    subprocess.run([*convert, "EPSG:32760"], check=True)
    assert "coordinate system" in case.refused("--set", "bathy=first.tif", "--set", "bathy=bed.tif")


def test_missing_and_masked_terrain_is_outside_the_domain(case):
    bed = BED.copy()
    bed[20:24, 8:12] = np.nan
    bed[32:, 48:] = 50
    write_asc(case.folder / "bed.asc", bed, CORNER)
    use_terrain(case, "bed.asc")
    results = case.run("--set", "mask=50")
    np.testing.assert_array_equal(np.isnan(results["h"][-1]), ~(bed < 50))
    assert len(results.arrays["blockid"]) == 11
    assert results.summary["results"]["volume_error"] < 1e-5


def test_the_grid_grows_to_whole_blocks_and_later_maps_cover_earlier_ones(case):
    write_netcdf(case.folder / "patch.nc", X[16:32], Y[16:32], z=np.full((16, 16), 7.0))
    case.add("bathy = patch.nc", "dx = 4", "endtime = 0")
    bed = case.run()["zb"][0]
    assert bed.shape == (32, 32)
    assert np.all(bed[8:16, 8:16] == 7)
    assert bed[2, 3] == BED[4:6, 6:8].mean()


def test_a_map_of_several_chunks_is_written_whole(case):
    x, y = 1001.0 + 2 * np.arange(1008), 501.0 + 2 * np.arange(1104)
    bed = np.random.default_rng(1).normal(size=(y.size, x.size)).astype("f")
    write_netcdf(case.folder / "bed.nc", x, y, z=bed)
    case.add("endtime = 0")
    results = case.run("--set", "outvars=zb,tarrival")
    np.testing.assert_array_equal(results["zb"][0, 1:-1, 1:-1], bed[1:-1, 1:-1])
    np.testing.assert_array_equal(results["tarrival"] == 0, results["zb"] < -0.1)


def test_a_roughness_map_acts_as_its_numbers(case):
    expected = case.run(out="plain")
    write_asc(
        case.folder / "n.asc", np.full((12, 16), 0.03), "xllcorner 1000\nyllcorner 500\ncellsize 8"
    )
    np.testing.assert_allclose(case.run("--set", "cf=n.asc")["h"], expected["h"], atol=1e-6)
    write_asc(case.folder / "n.asc", np.where(BED > 1, np.nan, 0.03), CORNER)
    assert "roughness at" in case.refused("--set", "cf=n.asc", "--overwrite")


@pytest.mark.parametrize(
    ("lines", "level"),
    [([], 0.1), (["zsinit = 0.5"], 0.5), (["zsoffset = 0.25"], 0.35), (["left = 0"], 0)],
)
def test_cold_start_level(case, lines, level):
    (case.folder / "tide.txt").write_text("0 0.1\n99 0.1\n")
    case.add("endtime = 0", *lines)
    results = case.run()
    np.testing.assert_allclose(results["zs"][0], np.maximum(results["zb"][0], level), atol=1e-7)


def test_hot_start_goes_on_with_the_water_and_the_statistics(case, device):
    whole = case.run("--device", device, out="whole")
    case.add("hotstartfile = whole/Output.nc", "hotstep = 2", "totaltime = 40")
    rest = case.run("--device", device)
    for name in ("h", "u", "hmax", "Umax", "twet"):
        np.testing.assert_array_equal(rest[name][0], whole[name][2], name)
    for name in ("tarrival", "thmax"):  # rounded to float again, from the new start
        np.testing.assert_allclose(rest[name][0], whole[name][2], atol=40 * 2**-24)
    np.testing.assert_allclose(rest["h"][-1], whole["h"][-1], atol=0.002)
    np.testing.assert_allclose(rest["twet"][-1].mean(), whole["twet"][-1].mean(), rtol=0.002)


def test_hot_start_from_a_level_alone(case):
    write_netcdf(case.folder / "hot.nc", X, Y, eta=np.full(BED.shape, 0.5), uvel=np.ones(BED.shape))
    case.add("hotstartfile = hot.nc", "endtime = 0")
    results = case.run()
    np.testing.assert_array_equal(results["h"][0], np.maximum(0.5 - results["zb"][0], 0))
    np.testing.assert_array_equal(results["u"][0], results["h"][0] > 0)


@pytest.mark.parametrize("dx", [1, 2, 4])
@pytest.mark.parametrize("names", [("z", "h"), ("z", "zs"), ("h", "zs"), ("z", "h", "zs")])
def test_a_hot_started_lake_is_level_on_any_grid(case, dx, names):
    maps = {"z": BED, "h": np.maximum(0.5 - BED, 0), "zs": np.maximum(BED, 0.5)}
    write_netcdf(case.folder / "hot.nc", X, Y, **{name: maps[name] for name in names})
    case.add("hotstartfile = hot.nc", "endtime = 0", f"dx = {dx}")
    results = case.run()
    wet = results["h"] > 0
    assert wet.mean() > 0.3
    np.testing.assert_allclose(results["zs"][wet], 0.5, atol=1e-7)


def test_a_hot_start_does_not_guess_the_level_of_a_side(case):
    write_netcdf(case.folder / "hot.nc", X, Y, zs=np.full(BED.shape, 2.0))
    assert "needs zsinit" in case.refused("--set", "hotstartfile=hot.nc", "--set", "left=3")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (" 0.5 ", " NA ", "expected a number, not `NA`"),
        ("ncols 64", "ncols 63", "3072 values"),
        ("NODATA_value -9999", "NODATA_value -1", "if that marks a gap"),
        (CORNER, "xllcorner 174.7\nyllcorner -41.3\ncellsize 0.0003", "look like degrees"),
    ],
)
def test_a_misleading_text_grid_is_refused(case, old, new, message):
    path = case.folder / "bed.asc"
    write_asc(path, np.where(BED == 1, np.nan, BED), CORNER)
    path.write_text(path.read_text().replace(old, new))
    assert message in case.refused("--set", "bathy=bed.asc")


@pytest.mark.parametrize(
    ("attributes", "message"), [({"positive": "down"}, "posdown"), ({"units": "ft"}, "metres")]
)
def test_terrain_that_says_it_is_something_else_is_refused(case, attributes, message):
    write_netcdf(case.folder / "bed.nc", X, Y, attributes=attributes, z=BED)
    assert message in case.refused()


def test_resetmax_restarts_maxima_and_the_last_window_may_be_short(case):
    kept = case.run("--set", "endtime=50", out="kept")
    reset = case.run("--set", "endtime=50", "--set", "resetmax=1")
    assert list(reset.arrays["time"]) == [0, 20, 40, 50]
    np.testing.assert_array_equal(reset["hmax"].max(axis=0), kept["hmax"][-1])
    np.testing.assert_allclose(reset["twet"].max(axis=(1, 2)), [0, 20, 20, 10], rtol=1e-6)


def test_files_saved_on_windows(case):
    expected = case.run(out="plain")
    (case.folder / "data").mkdir()
    (case.folder / "bed.nc").rename(case.folder / "data" / "bed.nc")
    use_terrain(case, "data\\bed.nc")
    for path in (case.file, case.folder / "river.txt"):
        path.write_text("Upper reach\n\n" + path.read_text(), encoding="utf-8-sig", newline="\r\n")
    case.run().assert_same(expected)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bathy = nowhere.nc", "BG_param.txt:10: bathy: cannot open"),
        ("bathy = bed.nc?depth", "has no map `depth`; its maps are: z"),
        ("bathy = river.txt", "cannot read"),
        (
            "frictionmodle = 1",
            "BG_param.txt:10: frictionmodle: unknown key; did you mean `frictionmodel`?",
        ),
        ("rainfile = river.txt", "rainfile: this key is not built yet"),
        (
            "TSnodesout = gauge2.txt,5,548",
            "BG_param.txt:10: TSnodesout: the point (5, 548) is outside",
        ),
        ("TSnodesout = gauge1.txt,1060,548", "two outputs"),
        ("river = river.txt,0,1,0,1", "outside the grid"),
        ("river = backwards.txt,1110,1116,544,550", "backwards.txt:3: time runs backwards"),
        ("endtime = 2e5", "ends at 100000 s, before endtime"),
        ("totaltime = -5", "begins at 0 s"),
        ("endtime = -1", "before its start"),
        ("dx = 0.0001", "too large for memory"),
        ("dx = 0.0001\nmask = 1", "too large for memory"),
        ("dx = 1e-9", "too large for memory"),
        ("xmax = 0", "would run from 1000 back to 0"),
        ("right = tide.txt", "expected a type"),
        ("outputtimestep = 1e-9", "the limit is a million"),
        ("hotstartfile = bed.nc", "expected a water level"),
        ("mask = -50", "the domain is empty"),
    ],
)
def test_bad_input_is_refused_before_any_work(case, line, message):
    (case.folder / "backwards.txt").write_text("0 1\n100 1\n50 1\n")
    case.add(line)
    assert message in case.refused()
    assert message in pentad("check", case.file, status=2).stderr


def test_a_terrain_file_that_is_cut_short_is_refused(case):
    terrain = case.folder / "bed.nc"
    terrain.write_bytes(terrain.read_bytes()[:-3000])
    assert "cut short" in case.refused()


@pytest.mark.usefixtures("mpi")
def test_ranks_fail_together_with_one_message(case):
    assert case.refused(ranks=4).count("can use at most 3") == 1
    # Only the last rank reads these rows.
    write_asc(case.folder / "n.asc", np.where(Y[:, None] + 0 * X > 590, -1, 0.03), CORNER)
    assert case.refused("--set", "cf=n.asc", ranks=3).count("pentad: error") == 1
