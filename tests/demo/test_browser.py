"""The demo in Chromium, at a phone's width."""

import pytest
from playwright.sync_api import expect

from tests.demo.visit import CHROMIUM, running_demo, visiting

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")


def test_a_visitor_follows_the_three_steps_and_asks_their_own_question():
    expect.set_options(timeout=60_000)
    with running_demo("--no-browser") as (process, url), visiting(url) as visitor:
        expect(visitor.message("three steps")).to_be_in_viewport(ratio=0.95)
        expect(visitor.message("Is Chicago")).to_be_in_viewport(ratio=0.95)

        visitor.press("Answer")
        visitor.fill("80", choice="Yes")
        expect(visitor.message("Your answer: Yes")).to_be_in_viewport()

        visitor.type("/close")
        result = visitor.message("Truth Serum answer: No")
        expect(result.get_by_text("Most people said Yes")).to_be_in_viewport()
        expect(result.get_by_alt_text("Bar chart")).to_be_in_viewport()

        visitor.type("/leaderboard")
        expect(visitor.message("Expertise leaderboard")).to_contain_text("(simulated)")

        visitor.type("/ask")
        visitor.fill("Is tea better than coffee?", "", "10s")
        expect(visitor.message("Is tea better")).to_contain_text("40 answers")

        # The deadline passes by itself, and does not disturb a form that is being filled in.
        visitor.press("Forecast")
        visitor.form.get_by_role("textbox").fill("35")
        expect(visitor.message("Is tea better")).to_contain_text("Truth Serum answer")
        visitor.fill()
        expect(visitor.message("Your forecast")).to_contain_text("Yes 35%")

        visitor.page.reload()
        expect(visitor.message("Your forecast")).to_be_in_viewport()

        process.terminate()
        assert "Traceback" not in process.communicate(timeout=60)[1]


def test_commands_are_typed_or_pasted_as_the_docs_write_them():
    expect.set_options(timeout=60_000)
    with running_demo("--no-browser") as (_, url), visiting(url) as visitor:
        page = visitor.page
        visitor.type(
            "/ask", "question:Quick note: which is tallest? options:K2; Denali duration:2h"
        )
        poll = visitor.message("Quick note: which is tallest?")
        expect(poll).to_contain_text("B · Denali")
        expect(poll).to_contain_text("in 2 hours")
        expect(poll).not_to_contain_text("question:")

        page.locator("#channel-composer-input").fill("/ask Is it raining? practice:True")
        expect(page.locator(".send-message")).to_be_in_viewport(ratio=1)
        page.keyboard.press("Enter")
        expect(visitor.message("Is it raining?")).to_contain_text("Practice")

        page.locator("#channel-composer-input").fill("/close ")
        page.locator(".command-suggestion", has_text="tallest").click()
        page.keyboard.press("Enter")
        expect(visitor.message("Truth Serum answer")).to_contain_text("tallest")
        expect(visitor.message("answered that at random")).to_be_in_viewport(ratio=0.9)
