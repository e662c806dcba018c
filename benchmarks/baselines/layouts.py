"""The poll, the form and the receipt, shaped like Serum's so that payloads weigh the same."""

from discord import ButtonStyle, ui

ANSWER_BUTTON = "answer"
OPTIONS = ("Yes", "No")


def poll(question: str) -> ui.LayoutView:
    button: ui.Button[ui.LayoutView] = ui.Button(
        label="Answer", style=ButtonStyle.primary, custom_id=ANSWER_BUTTON
    )
    return ui.LayoutView(timeout=None).add_item(
        ui.Container(
            ui.TextDisplay(f"## {question}\n**A** Yes\n**B** No"),
            ui.TextDisplay("-# 0 answers, 3 needed · Closes in a day · Answers are private"),
            ui.ActionRow(button),
        )
    )


class AnswerForm(ui.Modal, title="Your answer"):
    def __init__(self) -> None:
        super().__init__()
        self.choice: ui.RadioGroup[AnswerForm] = ui.RadioGroup(custom_id="choice")
        for number, option in enumerate(OPTIONS):
            self.choice.add_option(label=option, value=str(number))
        self.share: ui.TextInput[AnswerForm] = ui.TextInput(custom_id="share0", max_length=20)
        hint = "Guess how others will vote, not how sure you are"
        self.add_item(ui.TextDisplay("**The question**"))
        self.add_item(ui.Label(text="Your answer", component=self.choice))
        self.add_item(ui.Label(text="What % will say Yes?", description=hint, component=self.share))

    def values(self) -> tuple[int, float]:
        assert self.choice.value is not None
        return int(self.choice.value), float(self.share.value)


def receipt_text(choice: int, share: float) -> str:
    return (
        f"✅ You answered **{OPTIONS[choice]}**.\n"
        f"You expect {share:g}% to say Yes and {100 - share:g}% to say No.\n"
        "-# Only you can see this. You can change your answer until the poll closes."
    )


def receipt_buttons() -> ui.View:
    view = ui.View()
    view.add_item(ui.Button(label="Change answer", custom_id="change"))
    view.add_item(ui.Button(label="Withdraw", custom_id="withdraw"))
    return view
