"""course.py fetches from where pip would, and leaves to pip whatever uv cannot do."""

import os
import re
import subprocess
import sys

import pytest

import course


def test_uv_is_told_of_a_mirror_as_pip_reads_it(tmp_path):
    (tmp_path / "pip.conf").write_text(
        "[install]\nindex-url = https://b.test/simple\nfind-links =\n  one\n  two\n"
        "[global]\nindex-url = https://a.test/simple\ntrusted-host = a.test\ntimeout = 9\n"
    )
    env = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    env |= {"PIP_CONFIG_FILE": str(tmp_path / "pip.conf"), "PIP_TRUSTED_HOST": "b.test c.test"}
    pip = [sys.executable, "-m", "pip", "config", "list"]
    listed = subprocess.check_output(pip, env=env, text=True).splitlines()
    ours = [line for line in listed if re.search(r"\.test|one.*two|timeout", line)]
    assert course.uv_settings("\n".join(ours)) == {
        "UV_INDEX_URL": "https://b.test/simple",
        "UV_FIND_LINKS": "one,two",
        "UV_INSECURE_HOST": "b.test c.test",
    }


@pytest.mark.parametrize(
    "listed, failing, tried",
    [
        ("", [], ["pip", "uv"]),
        ("", ["uv"], ["pip", "uv", "pip"]),
        ("global.no-index='true'", [], ["pip"]),
        (":env:.proxy='http://a.test'", [], ["pip"]),
    ],
)
def test_pip_installs_where_uv_cannot(listed, failing, tried, tmp_path, monkeypatch):
    calls, printed = [], subprocess.CompletedProcess([], 0, listed)
    monkeypatch.setattr(course, "VENV", tmp_path)
    monkeypatch.setattr(course.venv, "create", lambda *_, **__: None)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: printed)
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: None)
    monkeypatch.setattr(subprocess, "call", lambda w, **_: calls.append(w[2]) or w[2] in failing)
    course.install("")
    course.install("")
    assert calls == tried
