"""Runs the program as a user would, and reads its files with other people's libraries."""

import json
import os
import subprocess
from pathlib import Path

import h5py
import numpy as np
from scipy.io import netcdf_file

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("PENTAD", str(ROOT / "build" / "pentad"))
ENVIRONMENT = os.environ | {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}


def command(*arguments, ranks=1):
    launcher = ["mpirun", "--oversubscribe", "-np", str(ranks)] if ranks > 1 else []
    return [*launcher, PROGRAM, *map(str, arguments)]


def pentad(*arguments, status=0, ranks=1, **options):
    done = subprocess.run(
        command(*arguments, ranks=ranks),
        capture_output=True,
        text=True,
        timeout=600,
        env=ENVIRONMENT,
        **options,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def write_netcdf(path, x, y, dimensions=("y", "x"), attributes=None, **maps):
    with netcdf_file(path, "w") as file:
        for name, values in (("x", x), ("y", y)):
            file.createDimension(name, len(values))
            file.createVariable(name, "d", (name,))[:] = values
        for name, values in maps.items():
            variable = file.createVariable(name, values.dtype, dimensions)
            variable[:] = values
            for key, value in (attributes or {}).items():
                setattr(variable, key, value)


def write_asc(path, z, header):
    lines = f"ncols {z.shape[1]}\nnrows {z.shape[0]}\n{header}\nNODATA_value -9999"
    np.savetxt(path, np.nan_to_num(z[::-1], nan=-9999), "%.17g", header=lines, comments="")


class Results:
    def __init__(self, folder, maps="Output.nc"):
        self.folder = folder
        self.summary = json.loads((folder / "summary.json").read_text())
        with h5py.File(folder / maps) as file:
            self.arrays = {name: file[name][()] for name in file if file[name].ndim > 0}
        self.gauges = {path.name: path.read_text() for path in sorted(folder.glob("gauge*.txt"))}

    def __getitem__(self, name):
        values = self.arrays[f"{name}_P0"].astype(float)
        return np.where(values > 9e36, np.nan, values)

    def gauge(self, name):
        return np.loadtxt(self.folder / name)

    def assert_same(self, other):
        assert self.arrays.keys() == other.arrays.keys()
        for name, values in self.arrays.items():
            assert values.tobytes() == other.arrays[name].tobytes(), name
        assert self.gauges == other.gauges
        assert self.summary["results"] == other.summary["results"]
        assert self.summary["steps"] == other.summary["steps"]


class Case:
    """A small flood: a river runs down to a tidal shore."""

    x = 1001.0 + 2 * np.arange(64)
    y = 501.0 + 2 * np.arange(48)
    bed = np.round(64 * (0.02 * (x - 1030) + 0.5 * np.cos((y[:, None] - 500) / 15))) / 64
    text = """\
bathy = bed.nc
frictionmodel = -1
cf = 0.03
left = tide.txt,2
river = river.txt,1110,1116,544,550
endtime = 60
outputtimestep = 20
outvars = zb,h,zs,u,v,hmax,Umax,twet,tarrival,thmax,hmean,Umean
TSnodesout = gauge1.txt,1050,548
"""

    def __init__(self, folder):
        self.folder = folder
        self.file = folder / "BG_param.txt"
        self.out = folder / "out"
        self.file.write_text(self.text)
        write_netcdf(folder / "bed.nc", self.x, self.y, z=self.bed)
        (folder / "tide.txt").write_text("0 0\n30 0.25\n100000 0\n")
        (folder / "river.txt").write_text("0 0\n10 8\n100000 8\n")

    def add(self, *lines):
        self.file.write_text(self.file.read_text() + "\n".join(lines) + "\n")

    def run(self, *flags, out="out", **options):
        self.last = pentad("run", self.file, "--out", self.folder / out, *flags, **options)
        return Results(self.folder / out)

    def refused(self, *flags, **options):
        """The message of a run that must end before it writes anything."""
        before = {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}
        had_folder = self.out.exists()
        done = pentad("run", self.file, "--out", self.out, *flags, status=2, **options)
        assert before == {
            path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()
        }
        assert self.out.exists() == had_folder
        return done.stderr
