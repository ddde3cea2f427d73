"""Times whole flood runs through the command line, on inputs that nothing was tuned to.

Usage: flood_runs.py PENTAD [FLAG]...    for example: flood_runs.py build/pentad --device gpu
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy.io import netcdf_file

STATISTICS = "hmax,zsmax,umax,vmax,Umax,hUmax,hUUmax,twet,tarrival,thmax"
MEANS = "hmean,zsmean,umean,vmean,Umean,hUmean,hUUmean"
GAUGES = "\n".join(f"TSnodesout = gauge{i}.txt,{40 * i},500" for i in range(100))
FORCED = "left = tide.txt,2\nright = 3\ntop = 1\nbot = 1\nriver = tide.txt,90,190,90,190"

# Name, cells along x and y, and further settings.
RUNS = [
    ("small", 250, 130, ""),
    ("narrow", 48, 20000, ""),
    ("large", 1000, 3000, ""),
    ("roughness map", 1000, 3000, "cf = map.nc?n"),
    ("roughness length", 1000, 3000, "frictionmodel = 1"),
    ("open sides and a river", 1000, 3000, FORCED),
    ("100 gauges", 1000, 3000, GAUGES),
    ("4 statistics", 1000, 3000, "outvars = hmax,Umax,hUmax,twet"),
    ("every statistic", 1000, 3000, f"outvars = {STATISTICS},{MEANS}"),
    ("10 records", 1000, 3000, "outvars = zs,u,v\noutputtimestep = {tenth}"),
]


def write_case(folder: Path, nx: int, ny: int, settings: str, end: float) -> Path:
    """A choppy sea, wet everywhere, so that every cell is worked on."""
    x, y = 4.0 * np.arange(nx), 4.0 * np.arange(ny)
    bed = np.sin(x / 130) * np.cos(y / 170)[:, None]
    with netcdf_file(folder / "map.nc", "w") as file:
        for name, values in (("x", x), ("y", y)):
            file.createDimension(name, values.size)
            file.createVariable(name, "d", (name,))[:] = values
        for name, field in (("z", 3 * bed - 10), ("zs", 0.3 * bed), ("n", 0.03 + 0.01 * bed)):
            file.createVariable(name, "f", ("y", "x"))[:] = field
    (folder / "tide.txt").write_text("0 0\n1e5 1\n")
    common = "bathy = map.nc\nhotstartfile = map.nc\nzsinit = 0\nfrictionmodel = -1\ncf = 0.03"
    case = folder / "BG_param.txt"
    case.write_text(f"{common}\nendtime = {end}\noutvars = h\n{settings.format(tenth=end / 10)}\n")
    return case


def main() -> None:
    program, *flags = sys.argv[1:]
    print(f"{'run':24}{'cells':>12}{'steps':>8}{'seconds':>9}{'cell-steps/s':>14}")
    for name, nx, ny, settings in RUNS:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            end = (1800 if "gpu" in flags else 30) * (20 if name == "small" else 1)
            case = write_case(folder, nx, ny, settings, end)
            start = time.perf_counter()
            subprocess.run(
                [program, "run", case, "--out", folder / "out", "--quiet", *flags], check=True
            )
            seconds = time.perf_counter() - start
            summary = json.loads((folder / "out" / "summary.json").read_text())
        size, rate = f"{nx}x{ny}", summary["updates_per_second"]
        print(f"{name:24}{size:>12}{summary['steps']:8}{seconds:9.2f}{rate:14.3g}", flush=True)


if __name__ == "__main__":
    main()
