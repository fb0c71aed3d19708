"""Seconds from a fresh clone to lesson 00 open in Chromium, and to the end of its first cell.

python benchmarks/install.py HEAD d9dd02e        any commits; each starts with empty caches
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, expect

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests"))
import lab  # noqa: E402

FOLDERS = ["PIP_CACHE_DIR", "UV_CACHE_DIR", "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR"]
START = "course.py start --no-browser --ip=127.0.0.1 --LabApp.expose_app_in_browser=True"


def first_minute(commit: str, home: Path, page: Page) -> None:
    subprocess.run(["git", "clone", "-q", ROOT, home / "clone"], check=True)
    subprocess.run(["git", "reset", "-q", "--hard", commit], cwd=home / "clone", check=True)
    env = os.environ | {name: str(home / name) for name in FOLDERS} | {"PYTHONPATH": ""}
    began = time.perf_counter()
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    command = [sys.executable, *START.split()]
    with subprocess.Popen(command, cwd=home / "clone", env=env, **output) as course:
        try:
            links = (re.search(r"http://127\S+token=\w+", line) for line in course.stdout)
            page.goto(next(filter(None, links))[0])
            page.locator(".jp-Notebook h1").wait_for()
            opened = time.perf_counter() - began
            kernel = f"window.jupyterapp?.shell.currentWidget?.{lab.KERNEL}"
            page.wait_for_function(f"{kernel}?.status == 'idle'")
            page.locator(".jp-CodeCell .jp-InputPrompt").first.click()
            lab.command(page, "notebook:run-cell")
            expect(page.locator(".jp-CodeCell .jp-InputPrompt").first).to_have_text("[1]:")
            print(f"{commit}: open at {opened:.1f} s, run at {time.perf_counter() - began:.1f} s")
        finally:
            course.terminate()
            course.communicate()


if __name__ == "__main__":
    with lab.browser() as chromium:
        for commit in sys.argv[1:]:
            with tempfile.TemporaryDirectory() as home:
                first_minute(commit, Path(home), chromium.new_page())
