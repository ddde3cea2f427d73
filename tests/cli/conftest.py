import os
from pathlib import Path

import pytest
from support import ROOT, Case, pentad


@pytest.fixture(params=["cpu", "gpu"])
def device(request):
    if request.param == "gpu" and "gpu 0" not in pentad("info").stdout:
        pytest.skip("no GPU")
    return request.param


@pytest.fixture
def reference():
    folder = Path(os.environ.get("PENTAD_REFERENCE", ROOT.parent / "shared" / "reference"))
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no reference data in {folder}")
    return folder / "flood"


@pytest.fixture
def mpi():
    if "with MPI" not in pentad("info").stdout:
        pytest.skip("built without MPI")


@pytest.fixture
def case(tmp_path):
    return Case(tmp_path)
