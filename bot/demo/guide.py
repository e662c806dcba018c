"""The guide above the message box: it says one step at a time, and offers it as a button."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.demo.journeys import COMMANDS, JOURNEYS, MENU, Step
from bot.demo.server import DemoServer
from bot.wording import Phrase, Text, tr, trc

_SKIP = "skip"


class Button(NamedTuple):
    key: str  # A command, or else something for `Guide.choose`.
    label: Text
    is_main: bool = False


class View(NamedTuple):
    heading: Phrase
    text: Phrase
    buttons: Sequence[Button]


class Guide:
    def __init__(self, server: DemoServer) -> None:
        self._server = server
        self._steps: Sequence[Step] = ()
        self._place = 0

    @property
    def _step(self) -> Step | None:
        return self._steps[self._place] if self._place < len(self._steps) else None

    def view(self) -> View:
        if not (step := self._step):
            buttons = [Button(str(n), title, True) for n, title in enumerate(JOURNEYS)]
            buttons += [Button(command, command) for command in COMMANDS]
            return View(tr("More to try"), MENU, buttons)
        buttons = [Button(step.command, step.command, True)] if step.command else []
        if step.command or step.until:
            buttons.append(Button(_SKIP, trc("step of the demo", "Skip")))
        else:
            buttons.append(Button(_SKIP, trc("step of the demo", "Next"), True))
        heading = tr("Step {step} of {steps}", step=self._place + 1, steps=len(self._steps))
        return View(heading, step.text, buttons)

    async def start(self, steps: Sequence[Step]) -> None:
        self._steps = steps
        await self._go_to(0)

    async def choose(self, key: str) -> None:
        """A button that is no command. One that is no longer shown does nothing."""
        if key not in (button.key for button in self.view().buttons):
            return
        if key == _SKIP:
            await self._go_to(self._place + 1)
        else:
            await self.start([*JOURNEYS.values()][int(key)])

    async def follow(self, command: str | None = None) -> None:
        """Move past the steps that are done, given the command that has just been run."""
        while step := self._step:
            if step.until:
                is_done = bool(await step.until(self._server))
            else:
                is_done, command = step.command == command, None
            if not is_done:
                return
            await self._go_to(self._place + 1)

    async def _go_to(self, place: int) -> None:
        self._place = place
        if (step := self._step) and step.scene:
            await step.scene(self._server)
