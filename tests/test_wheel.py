"""What an installed Serum needs besides its modules."""

import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

PROJECT = Path(__file__).parents[1]
MIGRATE = """
import asyncio, migrations
from bot.store.migrate import Database, migrate

async def main():
    async with Database("sqlite:///serum.db") as database:
        await migrate(database)

asyncio.run(main())
print(migrations.__file__)
"""


def test_the_wheel_holds_the_decks_and_can_set_up_a_database(tmp_path):
    (wheel,) = WheelBuilder(str(PROJECT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    for pattern in ("bot/files/decks/*.csv", "migrations/**/*.py"):
        shipped = {file.name for file in tmp_path.glob(pattern)}
        assert shipped == {file.name for file in PROJECT.glob(pattern)} != set()

    used = subprocess.check_output([sys.executable, "-c", MIGRATE], cwd=tmp_path, text=True)
    assert Path(used.strip()).is_relative_to(tmp_path)
    assert (tmp_path / "serum.db").stat().st_size
