"""A real `serum demo` process, and a visitor who clicks through it in Chromium."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, DESKTOP = (390, 844), (1280, 800)
COMMAND = [sys.executable, "-c", "from bot.cli.main import serum; serum()", "demo"]

_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def running_demo(*arguments, **environment):
    """The process and its address."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *arguments], env=os.environ | environment, **pipes) as process:
        try:
            address = re.search(r"http\S+", process.stdout.readline())
            assert address, process.stderr.read()
            yield process, address[0]
        finally:
            process.terminate()


@contextmanager
def visiting(url, size=PHONE, scale=1):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        viewport = dict(zip(("width", "height"), size, strict=True))
        page = browser.new_page(viewport=viewport, device_scale_factor=scale)
        page.goto(url)
        yield Visitor(page)


class Visitor:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator(".channel-message")
        self.form = page.locator("#modal-root")
        self.wait()

    def wait(self):
        """Until the page has drawn the outcome of what was done."""
        self.page.locator("#preview-app[aria-busy=false]").wait_for()
        while not self.page.evaluate("simcordPreview.ready && !simcordPreview.pendingAction"):
            self.page.wait_for_timeout(50)

    def message(self, words):
        """The latest message with these words."""
        return self.messages.filter(has_text=words).last

    def type(self, command, first_option=""):
        """Type a slash command and press Enter."""
        self.page.locator("#channel-composer-input").fill(command)
        self.page.locator(".command-entry").first.wait_for()
        if first_option:
            self.page.keyboard.type(f" {first_option}")
        self.page.keyboard.press("Enter")
        self.wait()

    def press(self, label):
        """The latest button with this label."""
        self.messages.get_by_role("button", name=label, exact=True).last.click()
        self.wait()

    def fill(self, *texts, choice=None):
        """Fill in the open form from its first field on, and submit it."""
        if choice:
            self.form.get_by_role("radio", name=choice).check()
        for place, text in enumerate(texts):
            self.form.get_by_role("textbox").nth(place).fill(text)
        self.form.get_by_role("button", name="Submit").click()
        self.wait()
