"""The public data sets, which are not part of the repository."""

import os
from pathlib import Path

import pytest

DATA = Path(os.environ.get("SERUM_DATA", Path(__file__).parents[2] / "shared" / "data"))


def shared_file(name):
    path = DATA / name
    if not path.exists():
        pytest.skip(f"needs the public data set {name}: set SERUM_DATA to its folder")
    return path
