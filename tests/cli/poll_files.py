"""Running the commands that take tables of poll answers."""

from click.testing import CliRunner

from bot.cli.main import serum

# Right answers of the majority, SP, BTS and the top three, then r for the three indices.
REFERENCE = {
    "states_mit_class": (29, 34, 38, 45, 0.598, 0.819, 0.025),
    "states_princeton": (36, 43, 41, 50, 0.463, 0.926, 0.211),
    "trivia": (45, 50, 50, 43, 0.213, 0.250, 0.145),
    "lesions": (53.5, 59, 56, 56, 0.538, 0.490, 0.418),
    "art_lay": (57.5, 55, 51, 54, -0.100, -0.298, 0.485),
    "science_a": (79, 85, 84, 92, 0.545, 0.892, 0.735),
    "science_b": (66, 78, 77, 95, 0.462, 0.873, -0.035),
    "science_c": (82, 84, 73, 82, -0.082, 0.796, 0.793),
}
HEADER = "question,respondent,answer,truth,pred_yes,pred_no\n"


def run(*arguments):
    return CliRunner().invoke(serum, [*map(str, arguments)], catch_exceptions=False)


def chicago_rows(question="Chicago?", truth="no"):
    sides = [("yes", "0.89,0.11")] * 6 + [("no", "0.7,0.3")] * 4
    return "".join(
        f"{question},r{number},{answer},{truth},{shares}\n"
        for number, (answer, shares) in enumerate(sides)
    )


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path
