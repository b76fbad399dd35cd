import base64
import io
import json
from html.parser import HTMLParser

import matplotlib.pyplot as plt
import pytest
from PIL import Image

from kpca_lib.plotting import slider


def painted(color):
    return plt.figure(figsize=(0.5, 0.5), facecolor=color)


def color_of(png):
    return Image.open(io.BytesIO(png)).convert("RGB").getpixel((1, 1))


def elements(html):
    found, parser = {}, HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.setdefault(tag, dict(attributes))
    parser.feed(html)
    return found


def test_each_value_has_its_frame_and_the_start_is_a_plain_picture(monkeypatch):
    outputs = []
    monkeypatch.setattr("IPython.display.display", lambda bundle, raw: outputs.append(bundle))
    slider(painted, ["red", "blue"], "color {}", start="blue")._ipython_display_()
    picture, handle = outputs
    page = elements(handle["text/html"])
    frames = json.loads(page["div"]["data-frames"])
    colors = [color_of(base64.b64decode(frame["src"].split(",")[1])) for frame in frames]
    assert colors == [(255, 0, 0), (0, 0, 255)]
    assert color_of(base64.b64decode(picture["image/png"])) == (0, 0, 255)
    assert (page["input"]["value"], page["input"]["max"]) == ("1", "1")
    assert page["input"]["aria-valuetext"] == "color blue"
    assert plt.get_fignums() == []


def test_captions_stay_text():
    caption = "a<b> & \"c\" 'd' </span><script>"
    page = elements(slider(lambda _: painted("red"), [caption]).handle())
    assert set(page) == {"div", "input", "span"}
    assert page["input"]["aria-valuetext"] == caption
    assert json.loads(page["div"]["data-frames"])[0]["caption"] == caption


@pytest.mark.parametrize(
    "draw, values, start, cause",
    [
        (painted, [], None, "1 to 50 values"),
        (painted, ["red"] * 51, None, "1 to 50 values"),
        (painted, ["red"], "blue", "not one of"),
        (lambda _: None, ["red"], None, "must return the figure"),
    ],
)
def test_bad_input(draw, values, start, cause):
    with pytest.raises(ValueError, match=cause):
        slider(draw, values, start=start)
