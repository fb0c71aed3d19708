"""The compiled loops can be interrupted, and do without a cache that does not work."""

import errno
import importlib.util
import signal
import sys
import tempfile
from dataclasses import astuple

import numba
import numpy as np
import pytest

import clusterlessons as cl
from clusterlessons.clustering import distances, hierarchy
from clusterlessons.loops import compiled

X = np.random.default_rng(0).normal(size=(600, 5))
CALLS = {
    "kmeans": lambda: astuple(cl.kmeans(X, 7, n_init=2, algorithm="hartigan", rng=0)),
    "update": lambda: [cl.update(X, [0] * len(X), X[:4])],
    "kmedoids": lambda: astuple(cl.kmedoids(X, 4, n_init=2, rng=0)),
    "mahalanobis": lambda: [cl.silhouette(X[:90], np.arange(90) % 3, metric="mahalanobis")],
    "gaussian_kernel": lambda: [cl.gaussian_kernel(X, 1)],
    "fuzzy_memberships": lambda: [cl.fuzzy_memberships(X, X[:3])],
    "sketch_stream": lambda: astuple(cl.sketch_stream(X, 30, rng=0)),
    "agglomerative": lambda: [cl.agglomerative(X)],
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_run_in_pieces_gives_the_same_bits(call, monkeypatch):
    whole = call()
    for module in (compiled, distances, hierarchy):
        monkeypatch.setattr(module, "LONG", 0)
    assert all(np.array_equal(*pair) for pair in zip(whole, call(), strict=True))


@pytest.fixture
def interrupt():
    """Repeats a call until Ctrl-C's own handler fires, and gives the functions then running."""
    if not hasattr(signal, "setitimer"):
        pytest.skip("needs a timer that sends a signal")

    def run(call, after):
        with pytest.raises(KeyboardInterrupt) as caught:
            signal.setitimer(signal.ITIMER_PROF, after)
            while True:
                call()
        return [entry.name for entry in caught.traceback]

    before = signal.signal(signal.SIGPROF, signal.default_int_handler)
    yield run
    signal.setitimer(signal.ITIMER_PROF, 0)
    signal.signal(signal.SIGPROF, before)


def test_an_interrupt_lands_inside_a_long_run(interrupt, monkeypatch):
    with monkeypatch.context() as patch:  # load the loops first
        patch.setattr(compiled, "LONG", 0)
        cl.kmeans(X, 2)
    big = np.random.default_rng(0).normal(size=(100_000, 20))
    cl.kmeans(big, 100, init=big[:100], max_iter=1)
    assert "lloyd" in interrupt(lambda: cl.kmeans(big, 100, init=big[:100]), after=0.3)


def test_an_interrupt_in_a_short_run_is_no_system_error(interrupt):
    cl.kmeans(X, 5, rng=0)
    for _ in range(10):
        assert interrupt(lambda: cl.kmeans(X, 5, rng=0), after=0.005)


@pytest.fixture
def new_session(tmp_path, monkeypatch):
    """Loads a small loop afresh, with its cache under tmp_path."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    source = tmp_path / "tiny.py"
    source.write_text("def double(x):\n    return 2 * x\n")

    def load():
        spec = importlib.util.spec_from_file_location("tiny", source)
        spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
        monkeypatch.setitem(sys.modules, "tiny", module)
        return compiled.compiled(module.double)

    return load


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("length", [0, 40])
def test_a_truncated_cache_is_rebuilt(new_session, tmp_path, files, length):
    new_session()(1)
    (path,) = tmp_path.rglob(files)
    path.write_bytes(path.read_bytes()[:length])
    assert new_session()(2) == 4
    later = new_session()
    assert later(3) == 6 and later.fast.stats.cache_hits


def test_an_update_to_a_neighboring_file_is_noticed(new_session, tmp_path):
    (tmp_path / "tiny.py").write_text("def double(x):\n    return helper(x)\n")
    for factor in (2, 3):
        (tmp_path / "helper.py").write_text(text := f"helper = lambda x: {factor} * x\n")
        loop = new_session()
        exec(text, names := {})
        loop.__wrapped__.__globals__["helper"] = numba.njit(names["helper"])
        assert loop(1) == factor


def refuse(code):
    def fail(*_, **__):
        raise OSError(code, errno.errorcode[code])

    return fail


def test_nowhere_to_write(new_session, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", refuse(errno.EROFS))  # how Numba tries a folder
    assert new_session()(2) == 4
    assert not list(tmp_path.rglob("*.nbi"))


def test_a_full_disk(new_session, tmp_path, monkeypatch):
    monkeypatch.setattr("os.replace", refuse(errno.ENOSPC))  # the last step in writing a file
    assert new_session()(2) == 4
    assert not list(tmp_path.rglob("*.nbi"))
