"""What the demo's guide says."""

from bot.demo.history import FORECASTS

NAME = "Guide (simulated)"
CHANNEL_TOPIC = "Answer, /close, then /leaderboard"

CHICAGO = "Is Chicago the capital of Illinois?"
OPEN_FORECAST = "Will it rain here this weekend? (model-written)"

STEPS = """\
### Try Serum in three steps
1. Press **Answer** on the poll below.
2. Type `/close` to get the verdict.
3. Type `/leaderboard` to see who knows best.
-# The bot is real. The other members, and your past here, are simulated."""

MORE = f"""\
The capital is Springfield, so most of them were wrong.
### More to try
- `/ask` or `/forecast` anything. The simulated members join in, though they cannot read it.
- `/record` shows your track record, from {FORECASTS} simulated forecasts.
- `/deck` runs a quiz, and `/settings` the server: you are a moderator here.
- **Viewing as**, at the top, shows what an ordinary member sees.
-# Simulated members think as the method assumes, so they flatter it."""

CANNOT_READ = (
    "-# The simulated members cannot read. They answered that at random, so do not trust the "
    "result. With a `/deck`, some of them know the true answers."
)
