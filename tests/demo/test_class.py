"""The demo's class, by its guide."""

from bot.demo.guide import Guide
from bot.demo.server import demo_server
from tests.chat.server import buttons, text


async def test_the_visitor_closes_a_marked_quiz_and_gets_the_marks():
    async with demo_server("UTC") as demo:
        visitor, channel, guide = demo.visitor, demo.channel, Guide(demo)
        assert "Will " in text(channel.history()[0])  # The last forecast's result.
        await visitor.slash(channel, "close")
        await guide.choose(next(b.key for b in guide.view().buttons if str(b.label) == "A class"))
        quiz = channel.last_message
        form = await visitor.click(quiz, custom_id=buttons(quiz)["Start / Resume"])
        await visitor.submit_modal(form, {"choice": "0", "expected": "70"})
        await guide.follow()
        warning = (await visitor.slash(channel, guide.view().buttons[0].key[1:])).response
        await visitor.click(warning, custom_id=buttons(warning)["Close the quiz"])
        await guide.follow("/close")
        assert "Marks" in str(guide.view().text)

        summary = channel.last_message
        assert "Sure and wrong" in text(summary)
        assert "Saw it coming" in text(summary)
        marks = await visitor.click(summary, custom_id=buttons(summary)["Marks"])
        assert "41 pupils" in text(marks)
