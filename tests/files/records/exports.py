"""Made-up exports, laid out as the two sites' source code writes them."""

import csv
import zipfile
from io import BytesIO, StringIO

FATEBOOK = """\
Question title,Multiple choice option,Forecast created by,Forecast (scale = 0-1),\
Forecast created at,Question created by,Question created at,Question resolve by,Resolution,\
Resolved at,Question notes
"Gym?",,"Ada",0.2,2024-03-01 09:00:4,"Ada",2024-03-01 09:00:4,2024-03-11 09:00:4,"YES",\
2024-03-11 09:00:4,"A ""note"",
on two lines"
"Gym?",,"Ada",0.8,2024-03-06 09:00:4,"Ada",2024-03-01 09:00:4,2024-03-11 09:00:4,"YES",\
2024-03-11 09:00:4,
"Gym?",,"Bo",0.4,2024-03-01 09:00:4,"Ada",2024-03-01 09:00:4,2024-03-11 09:00:4,"YES",\
2024-03-11 09:00:4,
"Gym?",,"Ada",0.3,2024-04-01 09:00:0,"Ada",2024-04-01 09:00:0,2024-04-11 09:00:0,"NO",\
2024-04-06 09:00:0,
"Who?","Cy","Ada",0.6,2024-05-01 10:00:0,"Bo",2024-05-01 10:00:0,2024-05-03 10:00:0,"YES",\
2024-05-03 10:00:0,
"Who?","Di","Ada",0.1,2024-05-01 10:00:0,"Bo",2024-05-01 10:00:0,2024-05-03 10:00:0,"NO",\
2024-05-03 10:00:0,
"Which?","X","Ada",0.5,2024-05-01 11:00:0,"Ada",2024-05-01 11:00:0,2024-05-03 11:00:0,"NO",\
2024-05-03 11:00:0,
"Which?","Y","Ada",0.5,2024-05-01 11:00:0,"Ada",2024-05-01 11:00:0,2024-05-03 11:00:0,"NO",\
2024-05-03 11:00:0,
"Vague?",,"Ada",0.5,2024-06-01 08:00:0,"Ada",2024-06-01 08:00:0,2024-06-02 08:00:0,"AMBIGUOUS",\
2024-06-02 08:00:0,
"Later?",,"Ada",0.5,2024-06-01 08:00:0,"Ada",2024-06-01 08:00:0,2030-01-01 08:00:0,,,
"Later?",,,,2024-06-02 08:00:0,"Ada",2024-06-01 08:00:0,2030-01-01 08:00:0,,,
"""


def day(number):
    return f"2026-01-{number:02} 00:00:00+00:00"


COLOURS = ["Red, dark", "Green", "Blue", "Other"]
QUESTIONS = [
    ["Question ID", "Question Title", "Question Type", "MC Options (All)", "Open Time",
     "Scheduled Close Time", "Actual Close Time", "Resolution", "Resolution Known Time"],
    [1, "Rain?", "binary", None, day(1), day(21), day(11), "yes", day(12)],
    [2, "Colour?", "multiple_choice", COLOURS, day(1), day(11), day(11), "Blue", day(15)],
    [3, "How many?", "numeric", None, day(1), day(11), day(11), "12.5", day(15)],
    [4, "Open?", "binary", None, day(1), day(30), None, None, None],
    [5, "Annulled?", "multiple_choice", COLOURS, day(1), day(11), day(11), "annulled", day(11)],
]  # fmt: skip
FORECASTS = [
    ["Question ID", "Forecaster ID", "Forecaster Username", "Start Time", "End Time",
     "Probability Yes", "Probability Yes Per Category", "PDF at Resolution"],
    [1, 7, "ada", day(1), day(6), 0.8, None, None],
    [2, 7, "ada", day(1), day(6), None, [0.5, 0.3, None, 0.2], None],
    [2, 7, "ada", day(6), None, None, [0.2, 0.1, 0.6, 0.1], None],
    [3, 7, "ada", day(1), None, None, None, 0.4],
    [4, 7, "ada", day(1), None, 0.5, None],
    [1, None, "unweighted", day(1), None, 0.1, None, None],
    [1, None, "recency_weighted", day(1), day(8), 0.4, None, None],
    [1, None, "recency_weighted", day(8), None, 0.99, None, None],
]  # fmt: skip


def zipped(files):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def as_csv(rows):
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def metaculus(questions=QUESTIONS, forecasts=FORECASTS, folder=""):
    return zipped(
        {
            f"{folder}README.md": "About this export",
            f"{folder}question_data.csv": as_csv(questions),
            f"{folder}forecast_data.csv": as_csv(forecasts),
        }
    )
