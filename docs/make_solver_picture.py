"""Makes docs/solver.png from a real page, in Chromium: ``python docs/make_solver_picture.py``."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from poker_fast.cli import main

SPOT = "--board Th8h5c --first 14% --last 4%-22% --pot 60 --stack 200 --bets flop=40%,100%"

with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
    file = Path(folder, "page.html")
    main(["pineapple", "solve", *SPOT.split(), "--raises", "all-in", "--html", str(file)])
    browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1180, "height": 750})
    page.goto(f"{file.as_uri()}#discard, discard, bet 24")
    page.click("#grid >> text=QJs")
    page.wait_for_selector("#combos >> text=QJs")
    page.screenshot(path=Path(__file__).with_name("solver.png"))
