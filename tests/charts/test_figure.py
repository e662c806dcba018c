from concurrent.futures import ThreadPoolExecutor

from bot.charts.figure import Drawing
from bot.charts.theme import BACKGROUND
from tests.charts.images import painted


def draw(title):
    drawing = Drawing(1.5)
    drawing.set_title(title)
    return drawing.finish(title)


def test_dollar_signs_are_not_read_as_mathematics():
    assert painted(draw(r"$5 or \nonsense^ $"), BACKGROUND).mean() > 0.8


def test_threads_draw_what_one_thread_draws():
    titles = [f"Chart {number}" for number in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, titles)) == [draw(title) for title in titles]
