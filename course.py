"""Set up an isolated environment in .venv, if need be, and run the course in it.

python course.py start [DIR] [options]    open lesson 00 in JupyterLab
python course.py test [options]           run the quick tests, with any options for pytest
python course.py site [--repository URL]  build the web site in site/
"""

from __future__ import annotations

import ast
import hashlib
import os
import re
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
FIRST_CELL = (
    "import clusterlessons as cl, clusterlessons.exercises, ipykernel.ipkernel;"
    "cl.kmeans([[0], [2], [10]], 2); cl.plots.use_style()"
)
# uv installs several times as fast as pip, but does not read pip's settings. These are its names
# for them; those without one have no bearing on what is fetched, or from where.
FOR_UV = {
    "index-url": "UV_INDEX_URL",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "find-links": "UV_FIND_LINKS",
    "constraint": "UV_CONSTRAINT",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    **dict.fromkeys(["timeout", "default-timeout", "cache-dir", "no-cache-dir", "index"], ""),
    **dict.fromkeys(["config-file", "disable-pip-version-check", "break-system-packages"], ""),
}


def install(extras: str) -> None:
    """Install the package, unless these same requirements were installed before."""
    requirements = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:12]
    done = VENV / f"installed{extras}-{requirements}"
    if done.exists():
        return
    print(f"Installing into {VENV}. The first time may take a few minutes.", flush=True)
    if not PYTHON.with_name("pip" + PYTHON.suffix).exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    # An older wheel is better than a newer release that would need a compiler.
    pip = [PYTHON, "-m", "pip", "install", "--prefer-binary"]
    course = ["--editable", f".{extras}"]
    if not install_with_uv(pip, course) and subprocess.call([*pip, *course], cwd=ROOT):
        sys.exit("The installation failed; pip's message above says why. It is safe to try again.")
    done.touch()
    # While JupyterLab starts, another core compiles what the first cell will need.
    subprocess.Popen([PYTHON, "-c", FIRST_CELL], cwd=ROOT, stderr=subprocess.DEVNULL)


def install_with_uv(pip: list[str | Path], course: list[str]) -> bool:
    """Try the quick way, if uv can be told all of pip's settings, and say whether it worked."""
    listed = subprocess.run([PYTHON, "-m", "pip", "config", "list"], capture_output=True, text=True)
    settings = uv_settings(listed.stdout)
    if listed.returncode or settings is None:
        return False
    uv = [PYTHON, "-m", "uv", "pip", "install", "--no-config", "--only-binary=:all:"]
    uv += ["--python", PYTHON, "--index-strategy=unsafe-best-match"]  # as pip chooses
    return not (
        subprocess.call([*pip, "--quiet", "--only-binary=:all:", "uv"])
        or subprocess.call([*uv, *course], cwd=ROOT, env=os.environ | settings)
    )


def uv_settings(listed: str) -> dict[str, str] | None:
    """What `pip config list` printed, as uv's variables. None if it has none for some setting."""
    settings = {}
    for section in ("global", "install", ":env:"):  # each overrides those before it
        for name, value in re.findall(rf"(?m)^{section}\.(.+?)=(.*)", listed):
            if name not in FOR_UV:
                return None
            words = [ast.literal_eval(value)] if name == "cert" else ast.literal_eval(value).split()
            settings[FOR_UV[name]] = ("," if name == "find-links" else " ").join(words)
    return {name: value for name, value in settings.items() if name and value}


def run(*arguments: str, cwd: Path | None = None) -> int:
    """Run a module in the environment, and leave it to that program to answer Ctrl-C or a kill."""
    path = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    program = subprocess.Popen([PYTHON, "-m", *arguments], cwd=cwd, env=os.environ | {"PATH": path})
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: program.terminate())
    return program.wait()


def main(command: str = "", *options: str) -> int | str:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is the one file that older ones run)
        return f"The course needs Python 3.11 or newer, and this is {sys.version.split()[0]}."
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # uv leaves the compiling to the first import
    if command == "start":
        install("")
        return run("clusterlessons", "start", *options)
    if command == "test":
        install("[dev]")
        os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")  # files run side by side
        cores = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
        return run("pytest", *cores, *options, cwd=ROOT)
    if command == "site":
        install("[site]")
        return run("website", *options, cwd=ROOT)
    return __doc__


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
