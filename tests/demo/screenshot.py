"""Remakes the README's picture: python -m tests.demo.screenshot"""

from tests.demo.visit import running_demo, visiting

if __name__ == "__main__":
    with running_demo("--no-browser") as (_, url), visiting(url, (700, 900), 1.5) as visitor:
        visitor.press("Answer")
        visitor.fill("70", choice="No")
        visitor.type("/close")
        visitor.page.mouse.move(0, 0)
        visitor.message("Truth Serum answer").screenshot(path="docs/images/demo.png")
