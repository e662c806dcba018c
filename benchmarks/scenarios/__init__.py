"""The scenarios by name, in the order in which they run.

To add one, write `async def name(options: Options) -> None` in a module here and list it below.
The first line of its docstring is its help. It starts bots with `harness.running`, plays members
with `testbed.standin.polls`, measures with `meters`, and ends with `harness.print_table`.
Compare bots only within one run, taking them in turns.
"""

from benchmarks.scenarios import (
    burst,
    changes,
    close,
    commands,
    due,
    files,
    flood,
    idle,
    images,
    library,
    quiz,
    records,
    steady,
)

SCENARIOS = {
    "burst": burst.burst_on_loopback,
    "burst-distant": burst.burst_from_a_distance,
    "burst-languages": burst.burst_in_other_languages,
    "steady": steady.steady,
    "flood": flood.flood,
    "close": close.close,
    "quiz": quiz.quiz,
    "changes": changes.changes,
    "due": due.due,
    "idle": idle.idle,
    "commands": commands.commands,
    "files": files.files,
    "images": images.images,
    "records": records.records,
    "library": library.library,
}
