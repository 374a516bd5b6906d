"""Chromium as a phone, on a throwaway profile that can reach only loopback."""
import io
import os
import shutil
from typing import Any, Optional, Sequence

from PIL import Image

from .ports import hold_port, is_listening
from .sandbox import Sandbox, wait_for
from .screen import Screen

PHONE = {"width": 390, "height": 760, "pixelRatio": 1, "touch": True}
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--no-proxy-server",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

Point = Sequence[float]


class Browser:
    """With a screen it is an ordinary window there, and otherwise a phone with no window."""

    def __init__(self, box: Sandbox, screen: Optional[Screen] = None, flags: Sequence[str] = ()) -> None:
        from selenium import webdriver  # which the other scenes of the demo do without

        port, home = hold_port(box), box.new_folder("chromium")
        box.spawn(["chromedriver", f"--port={port}"], {**box.environment(home), **(screen.env if screen else {})})
        wait_for(lambda: is_listening(port), "chromedriver to listen", box.output)
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium") or "chromium"
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        for flag in [*QUIET, *as_root, *flags, f"--user-data-dir={home}/profile", *([] if screen else ["--headless"])]:
            options.add_argument(flag)
        options.add_experimental_option("excludeSwitches", ["enable-automation"])
        if not screen:
            options.add_experimental_option("mobileEmulation", {"deviceMetrics": PHONE})
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Remote(f"http://127.0.0.1:{port}", options=options)
        box.callback(self.driver.quit)

    def open(self, url: str) -> None:
        self.driver.get(url)
        self.wait_until("document.getElementById('picture').naturalWidth")

    def evaluate(self, expression: str) -> Any:
        return self.driver.execute_script(f"return {expression}")

    def wait_until(self, expression: str) -> None:
        wait_for(lambda: bool(self.evaluate(expression)), expression, lambda: (self.text("body"), self.complaints()))

    def text(self, selector: str) -> str:
        return str(self.evaluate(f"document.querySelector('{selector}').textContent"))

    def wait_for_text(self, selector: str, text: str) -> None:
        wait_for(lambda: text in self.text(selector), f"{text!r} in {selector}", lambda: self.text("body"))

    def box(self, selector: str) -> dict[str, float]:
        self.wait_until(f"document.querySelector('{selector}') !== null")
        return dict(self.evaluate(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()"))

    def complaints(self) -> list[str]:
        """What the page's script and its policy have put in the console."""
        entries = self.driver.execute("getLog", {"type": "browser"})["value"]
        return [entry["message"] for entry in entries if entry["source"] != "network"]

    def screenshot(self) -> Image.Image:
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")

    def swipe(self, *fingers: tuple[Point, Point]) -> None:
        """Each finger goes down at its first point, and all slide together to their second."""
        def move(point: Point) -> dict[str, object]:
            return {"type": "pointerMove", "x": round(point[0]), "y": round(point[1]), "duration": 0}

        self.driver.execute("actions", {"actions": [
            {"type": "pointer", "id": f"finger{i}", "parameters": {"pointerType": "touch"}, "actions": [
                move(start), {"type": "pointerDown", "button": 0},
                *(move([a + (b - a) * step / 3 for a, b in zip(start, end)]) for step in (1, 2, 3)),
                {"type": "pointerUp", "button": 0}]}
            for i, (start, end) in enumerate(fingers)]})
