"""What a quiz found: the class's score and misconceptions and, behind Details, the methods."""

from collections.abc import Iterator, Sequence

from bot.chat.boards.cards import leaderboard_button
from bot.chat.boards.methods import scoreboard_lines
from bot.chat.quizzes.cards import closed_buttons, footer, numbered
from bot.chat.ui import pictures
from bot.chat.ui.actions import Action
from bot.chat.ui.escape import escape
from bot.chat.ui.layout import GREEN, GREY, MENU_SIZE, Button, Card, Menu, bold, title
from bot.chat.ui.phrases import and_more, brief, named, share_of, short_option
from bot.domain.decks import Deck
from bot.domain.results import QuizSummary
from bot.domain.reviews import Graded, Review, Scored
from bot.wording import Text, facts, lines, percent, sentences, tr, trn
from bot.wording.results import right_count, tick
from scoring import MIN_ANSWERS

_OVERTURNS_SHOWN = 10
# By `Graded.were_sure`.
_HEADINGS = {
    True: tr("😮 **Sure and wrong**"),
    False: tr("🤔 **Saw it coming: wrong, but with doubts**"),
    None: tr("🧩 **Hardest**"),
}


def summary_card(deck: Deck, summary: QuizSummary, review: Review) -> Card:
    top = title(tr("Quiz results: {name}", name=escape(deck.name)))
    players = trn("{count} player", "{count} players", summary.players)
    notes = footer(deck, players, *_left_out(review))
    if not review.scored:
        nothing = trn(
            "No question got the {count} answer needed.",
            "No question got the {count} answers needed.",
            MIN_ANSWERS,
        )
        return Card(
            [lines(top, nothing if review.too_few else None, notes), closed_buttons(deck)], GREY
        )
    buttons = [
        *closed_buttons(deck),
        Button(tr("Details"), Action.QUIZ_DETAILS.id(deck.id)),
        leaderboard_button(Action.QUIZ_BOARD.id(deck.id)),
    ]
    if not review.graded:
        return Card([top, _overturns(review.overturned), notes, buttons], GREEN)
    ending = lines(_against_majority(review), notes)
    return Card([lines(top, _score(review)), *_misconceptions(review), ending, buttons], GREEN)


def details_card(deck: Deck, summary: QuizSummary, review: Review) -> Card:
    methods = scoreboard_lines(review.scoreboard) if review.graded else []
    has_panel = summary.panel_sizes and review.can_show_panel
    if has_panel:
        panel = trn(
            "Expert panel of the top {count} player: right on **{right}** of {total}",
            "Expert panel of the top {count} players: right on **{right}** of {total}",
            summary.panel_sizes[0],
            right=right_count(summary.panel_right[0]),
            total=summary.known,
        )
        methods.append(panel)
    menu: dict[str, Text] = {
        str(each.question.id): facts(
            share_of(each.result.actual, each.truth), numbered(each.question)
        )
        for each in review.graded[:MENU_SIZE]
    } or {str(question.id): numbered(question) for question, _ in review.scored[:MENU_SIZE]}
    is_flat = len(set(summary.panel_right)) < 2
    return Card(
        [
            lines(title(tr("Quiz results: {name}", name=escape(deck.name))), *methods),
            _overturns(review.overturned),
            pictures.expert_panel(summary) if has_panel and not is_flat else None,
            Menu(Action.RESULT.id(), tr("See a question's result"), menu) if menu else None,
        ]
    )


def _score(review: Review) -> Text:
    score = tr("**{share} of answers were right.**", share=percent(round(review.share_right, 2)))
    missed = trn(
        "On {count} question of {total}, most players were wrong.",
        "On {count} questions of {total}, most players were wrong.",
        review.mostly_wrong,
        total=len(review.graded),
    )
    return sentences(score, missed if review.mostly_wrong else None)


def _misconceptions(review: Review) -> Iterator[Text]:
    for were_sure, heading in _HEADINGS.items():
        if group := [each for each in review.hardest if each.were_sure is were_sure]:
            yield lines(heading, *map(_misconception, group))


def _misconception(graded: Graded) -> Text:
    def side(option: int) -> Text:
        name = short_option(graded.question, option)
        return sentences(
            tick(option, graded.truth), bold(name), share_of(graded.result.actual, option)
        )

    wrong = side(graded.mistake)
    if graded.were_sure is None:
        expected = share_of(graded.result.expected, graded.mistake)
        wrong = sentences(wrong, tr("(expected: {share})", share=expected))
    return lines(brief(numbered(graded.question), 120), facts(wrong, side(graded.truth)))


def _against_majority(review: Review) -> Text:
    scoreboard = review.scoreboard
    return tr(
        "Truth Serum was right on **{right}** of {total}, and the majority on **{majority}**.",
        right=right_count(scoreboard.right["verdict"]),
        majority=right_count(scoreboard.right["majority"]),
        total=scoreboard.total,
    )


def _left_out(review: Review) -> list[Text | None]:
    few = trn(
        "{count} question had too few answers",
        "{count} questions had too few answers",
        review.too_few,
    )
    voided = trn("{count} question voided", "{count} questions voided", review.voided)
    return [few if review.too_few and review.scored else None, voided if review.voided else None]


def _overturns(overturned: Sequence[Scored]) -> Text:
    if not overturned:
        return tr("Truth Serum did not overturn the majority on any question.")
    rows = [
        sentences(
            tick(result.answer[0], question.outcome),
            brief(question.text, 90),
            tr(
                "**{answer}** (majority: {majority})",
                answer=named(question, result.answer),
                majority=named(question, result.majority[:1]),
            ),
        )
        for question, result in overturned[:_OVERTURNS_SHOWN]
    ]
    return lines(
        trn(
            "**Truth Serum overturned the majority on {count} question**",
            "**Truth Serum overturned the majority on {count} questions**",
            len(overturned),
        ),
        *rows,
        and_more(len(overturned), len(rows)),
    )
