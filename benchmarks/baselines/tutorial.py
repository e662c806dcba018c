"""The bot of a typical tutorial: the plain one, with an ORM commit before each receipt.

It is given WAL and long time-outs, without which it would be slower and lose answers.
"""

import os

import discord
from discord import app_commands
from sqlalchemy import BigInteger, func, make_url, select, text
from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from benchmarks.baselines import layouts
from benchmarks.baselines.client import PollBot
from benchmarks.baselines.plain import ForgetfulForm

url = make_url(os.environ["DATABASE_URL"])
is_sqlite = url.get_backend_name() == "sqlite"
engine = create_async_engine(
    url.set(drivername="sqlite+aiosqlite" if is_sqlite else "postgresql+asyncpg"),
    pool_timeout=600,
    connect_args={"timeout": 600},
)
sessions = async_sessionmaker(engine)


class Base(DeclarativeBase):
    pass


class Answer(Base):
    __tablename__ = "answers"

    id: Mapped[int] = mapped_column(primary_key=True)
    poll_id: Mapped[int] = mapped_column(BigInteger)
    member_id: Mapped[int] = mapped_column(BigInteger)
    choice: Mapped[int]
    share: Mapped[float]


class StoringForm(ForgetfulForm):
    async def on_submit(self, interaction: discord.Interaction) -> None:
        assert interaction.message is not None
        choice, share = self.values()
        poll_id, member_id = interaction.message.id, interaction.user.id
        async with sessions.begin() as session:
            session.add(Answer(poll_id=poll_id, member_id=member_id, choice=choice, share=share))
        await super().on_submit(interaction)


@app_commands.command(description="Count the answers to the latest poll")
async def close(interaction: discord.Interaction) -> None:
    latest = select(Answer.poll_id, func.count()).group_by(Answer.poll_id)
    async with sessions() as session:
        poll_id, count = (await session.execute(latest.order_by(Answer.poll_id.desc()))).all()[0]
    await interaction.response.send_message("Closed.", ephemeral=True)
    assert isinstance(interaction.channel, discord.TextChannel)
    await interaction.channel.get_partial_message(poll_id).reply(f"{count:,} answers")


class TutorialBot(PollBot):
    def new_form(self) -> layouts.AnswerForm:
        return StoringForm()

    async def setup_hook(self) -> None:
        async with engine.begin() as connection:
            if is_sqlite:
                await connection.execute(text("PRAGMA journal_mode = WAL"))
            await connection.run_sync(Base.metadata.create_all)
        self.tree.add_command(close)
        await super().setup_hook()


if __name__ == "__main__":
    TutorialBot.main()
