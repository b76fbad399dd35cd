"""Chapter 7's slider and playground, in a JupyterLab that kpca-lab starts."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from booktools.notebook import ROOT


@pytest.fixture
def lab(tmp_path):
    shutil.copy(ROOT / "notebooks" / "07_circles.ipynb", tmp_path)
    shutil.copy(ROOT / "notebooks" / "00_preface.ipynb", tmp_path)
    folders = ["JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR"]
    environment = os.environ | dict.fromkeys(folders, str(tmp_path))
    options = ["--no-browser", "--ip=127.0.0.1", "--port=0"]
    options += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command = [Path(sys.executable).with_name("kpca-lab"), *options]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        while not list(tmp_path.glob("jpserver-*-open.html")) and server.poll() is None:
            time.sleep(0.2)
        yield json.loads(next(tmp_path.glob("jpserver-*.json")).read_text())
        server.terminate()


def test_the_arrow_keys_stay_with_a_slider_and_the_playground_runs(browser, lab):
    tab = browser.new_page(viewport={"width": 1280, "height": 30000})  # so every cell is drawn
    tab.goto(f"{lab['url']}lab/tree/07_circles.ipynb?token={lab['token']}")
    slider = tab.locator(".kpca-slider input").first
    slider.click(position={"x": 2, "y": 5}, timeout=90000)
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        tab.keyboard.press(key)
    assert slider.input_value() == "1" and slider.is_visible()
    cell = tab.locator(".jp-Cell", has=tab.locator(".kpca-slider")).first
    frames = json.loads(cell.locator(".kpca-slider").get_attribute("data-frames"))
    assert cell.locator("img").get_attribute("src") == frames[1]["src"]

    page = tab.frame_locator(".kpca-playground iframe")
    page.get_by_label("moons").check()
    assert page.get_by_role("status").inner_text().startswith("160 points")
    still = tab.locator(".jp-Cell", has=tab.locator(".kpca-playground")).locator("img")
    assert still.count() == 1 and not still.is_visible()
    tab.close()
