"""Record the README's animation from a running app. Run: python scripts/animate_readme.py http://127.0.0.1:8501

It steps through the Map page's replay of the newest training, which should be on FOLDOC.
"""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

TARGET = Path(__file__).parents[1] / "docs" / "images" / "training.webp"
VIEW = "map?points=500&epoch=0&picked=Pascal&picked=Ethernet"
STEPS_A_FRAME = 3
LARGEST_BYTES = 680_000
SEEK = """(slider, value) => {
  slider.value = value;
  slider.dispatchEvent(new Event("input"));
  return new Promise(requestAnimationFrame);
}"""


def record(address: str) -> list[Image.Image]:
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu-compositing"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        page = browser.new_page(viewport={"width": 1120, "height": 640})
        page.set_default_timeout(600_000)
        page.goto(f"{address}/{VIEW}")
        page.wait_for_selector(".dewe-map[data-method=UMAP]")
        page.get_by_text("Laying out").wait_for(state="detached")
        maps = page.wait_for_selector(".dewe-map[aria-busy=false]")
        page.add_style_tag(content=".dewe-map :is(button, .status) {display: none}")
        slider, pictures = page.get_by_role("slider"), []
        for step in range(int(slider.get_attribute("max")) * STEPS_A_FRAME + 1):
            slider.evaluate(SEEK, step / STEPS_A_FRAME)
            pictures.append(Image.open(io.BytesIO(page.screenshot(clip=maps.bounding_box()))).convert("RGB"))
        return pictures


def save(pictures: list[Image.Image]) -> None:
    """At the best quality that fits."""
    durations = [600, *[150] * (len(pictures) - 2), 2500]
    for quality in (40, 25, 15, 8, 3):
        pictures[0].save(TARGET, save_all=True, append_images=pictures[1:], duration=durations, quality=quality)
        if TARGET.stat().st_size < LARGEST_BYTES:
            return
    sys.exit("The animation is too large. Lower STEPS_A_FRAME.")


if __name__ == "__main__":
    save(record(sys.argv[1]))
