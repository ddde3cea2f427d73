"""Writes terrain.nc: an invented valley with a river, a side valley and a road embankment."""

from pathlib import Path

import h5netcdf
import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float64]
SPACING = 8.0


def hills(x: Field, y: Field) -> Field:
    """Waves in random directions, the shorter ones lower."""
    random = np.random.default_rng(5)
    height = np.zeros_like(x)
    for wavelength in np.geomspace(1400, 60, 90):
        angle, phase = random.uniform(0, 2 * np.pi, 2)
        along = x * np.cos(angle) + y * np.sin(angle)
        height += (wavelength / 1400) ** 1.25 * np.sin(2 * np.pi * along / wavelength + phase)
    return height / 3


def terrain(x: Field, y: Field) -> Field:
    valley = 1024 + 170 * np.sin(x / 430)
    river = valley + 110 * np.sin(x / 105) * np.sin(x / 700)
    stretch = np.hypot(1, np.gradient(river, SPACING, axis=1))
    side_valley = np.exp(-(((x - 1450 + 0.45 * (y - 1024)) / 170) ** 2)) * (y < valley)
    upland = 1 - np.exp(-((np.abs(y - valley) / (560 + 120 * np.sin(x / 310))) ** 4))
    channel = np.exp(-(((y - river) / stretch / 24) ** 2))

    floor = 20 - 0.0022 * x
    plain = floor + 0.004 * np.abs(y - river) + 0.45 * hills(1.7 * y, 1.7 * x) * (1 - channel)
    ground = plain + upland * (1 - 0.9 * side_valley) * (34 + 9 * hills(x, y)) - 2.4 * channel
    road = floor + 4.2 - 0.25 * np.maximum(np.abs(x - 1950 - 0.15 * (y - 850)) - 8, 0)
    with_road: Field = np.where(np.abs(y - river) > 45, np.maximum(ground, road), ground)
    return with_road


def main() -> None:
    x = SPACING * (np.arange(384) + 0.5)
    y = SPACING * (np.arange(256) + 0.5)
    centimetres = np.round(100 * terrain(*np.meshgrid(x, y))).astype(np.int16)
    with h5netcdf.File(Path(__file__).with_name("terrain.nc"), "w") as file:
        file.dimensions = {"y": y.size, "x": x.size}
        for name, values in (("x", x), ("y", y)):
            file.create_variable(name, (name,), data=values).attrs["units"] = "m"
        z = file.create_variable(
            "z", ("y", "x"), data=centimetres, compression="gzip", shuffle=True
        )
        z.attrs["scale_factor"] = 0.01
        z.attrs["units"] = "m"


if __name__ == "__main__":
    main()
