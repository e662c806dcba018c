"""How often each method has been right on a server."""

from bot.chat.ui.layout import Card, bold, small, title
from bot.domain.results import Scoreboard
from bot.wording import Text, lines, tr
from bot.wording.results import METHODS, right_count


def scoreboard_lines(scoreboard: Scoreboard) -> list[Text]:
    rows: list[Text] = [
        tr(
            "{method}: right on **{right}** of {total}",
            method=METHODS[method],
            right=right_count(right),
            total=scoreboard.total,
        )
        for method, right in scoreboard.right.items()
    ]
    has_ties = any(round(right, 1) % 1 for right in scoreboard.right.values())
    return [*rows, small(tr("A tie counts as a share of one."))] if has_ties else rows


def scoreboard_so_far(scoreboard: Scoreboard) -> Text | None:
    if not scoreboard.total:
        return None
    return lines(bold(tr("This server so far")), *scoreboard_lines(scoreboard))


def scoreboard_card(scoreboard: Scoreboard) -> Card:
    nothing = tr(
        "No poll here has a known answer yet. Record one with `/resolve`, or run a `/deck`."
    )
    rows = scoreboard_lines(scoreboard) if scoreboard.total else [nothing]
    note = small(tr("Polls with a known answer."))
    return Card([lines(title(tr("Which method is right most often?")), *rows), note])
