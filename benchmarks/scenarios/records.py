"""What the track records that members upload cost the bot."""

import sys
from subprocess import check_output

from benchmarks import uploads
from benchmarks.harness import Options, megabytes, print_table, scratch_folder
from bot.domain.limits import MAX_UPLOAD_BYTES, MAX_UPLOAD_ROWS

# A process for each file, with the bot loaded. It does what /record file: does.
_UPLOAD = """
import pathlib, sys, time
import bot.cli.run
from bot.charts.record import record_chart
from bot.domain.errors import Refusal
from bot.files.records import read_record_file
from bot.files.source import Source

path, began = pathlib.Path(sys.argv[1]), time.process_time()
try:
    file = read_record_file(Source(path.read_bytes(), path.name))
    record_chart(file.record(next(iter(file.forecasters))))
    outcome = "scored"
except Refusal:
    outcome = "refused"
status = pathlib.Path("/proc/self/status").read_text()
print(outcome, int(status.partition("VmHWM:")[2].split()[0]) * 1024, time.process_time() - began)
"""


async def records(options: Options) -> None:
    """Peak memory while the largest track records are uploaded. It needs Linux."""
    size, most_rows = options.scaled(MAX_UPLOAD_BYTES, 50_000), options.scaled(MAX_UPLOAD_ROWS, 99)
    rows = []
    with scratch_folder() as folder:
        for described, name, data in uploads.records(size, most_rows - 1):
            (folder / name).write_bytes(data)
            command = [sys.executable, "-c", _UPLOAD, str(folder / name)]
            row = {"File": described, "Bytes": f"{len(data):,}"}
            for label, checkout in options.checkouts.items():
                outcome, peak, seconds = check_output(command, text=True, cwd=checkout).split()
                row |= {
                    f"Outcome{label}": outcome,
                    f"Peak MB{label}": megabytes(int(peak)),
                    f"CPU seconds{label}": f"{float(seconds):.2f}",
                }
            rows.append(row)
    print_table("/record file:", rows)
