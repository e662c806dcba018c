"""The bot that stores nothing, tuned as Serum is: about the most that discord.py can do."""

import gc
from typing import Any

import aiohttp
import discord

from benchmarks.baselines import layouts
from benchmarks.baselines.client import PollBot


class TunedBot(PollBot):
    def __init__(self) -> None:
        super().__init__(connector=aiohttp.TCPConnector(limit=200))
        # discord.py keeps no record of a view or a form that has been stopped.
        self._buttons = layouts.receipt_buttons()
        self._buttons.stop()
        self._form = layouts.AnswerForm()
        self._form.stop()

    def new_form(self) -> layouts.AnswerForm:
        return self._form

    async def setup_hook(self) -> None:
        await super().setup_hook()
        gc.freeze()
        gc.set_threshold(50_000)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.modal_submit:
            await super().on_interaction(interaction)
            return
        data: Any = interaction.data
        choice, share = (part["component"]["value"] for part in data["components"][1:])
        await interaction.response.send_message(
            layouts.receipt_text(int(choice), float(share)), view=self._buttons, ephemeral=True
        )


if __name__ == "__main__":
    TunedBot.main()
