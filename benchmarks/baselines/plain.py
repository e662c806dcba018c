"""discord.py as it comes, storing nothing: a `ui.Modal` a member and a new view a receipt."""

import discord

from benchmarks.baselines import layouts
from benchmarks.baselines.client import PollBot


class ForgetfulForm(layouts.AnswerForm):
    async def on_submit(self, interaction: discord.Interaction) -> None:
        await interaction.response.send_message(
            layouts.receipt_text(*self.values()), view=layouts.receipt_buttons(), ephemeral=True
        )


class PlainBot(PollBot):
    def new_form(self) -> layouts.AnswerForm:
        return ForgetfulForm()


if __name__ == "__main__":
    PlainBot.main()
