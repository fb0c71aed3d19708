"""Threads and the screen make k-means faster on large tables, and change nothing else."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from dataclasses import astuple
from importlib import import_module

import joblib
import numpy as np
import pytest
from scipy.spatial.distance import cdist
from threadpoolctl import threadpool_info, threadpool_limits

import clusterlessons as cl
from clusterlessons.loops.screen import Screen
from clusterlessons.loops.threads import LARGE, thread_count, threads

KMEANS = import_module("clusterlessons.clustering.kmeans")
NOISE = np.random.default_rng(0).normal(size=(1700, 64)) / np.arange(1, 65) ** 0.5
TABLES = {
    "noise": NOISE,
    "offset": NOISE + 1.7e9,
    "ties": (NOISE > 0.3).astype(float),
    "huge": NOISE * 1e130,
    "tiny": NOISE * 1e-130,
    "far groups": NOISE + 1e3 * (np.arange(1700) % 2)[:, None],
    "outlier": np.vstack([NOISE, np.full(64, 1e22)]),
    "by column": np.asfortranarray(NOISE),
}


def fit(X=NOISE, **options):
    return astuple(cl.kmeans(X, 20, n_init=3, rng=0, **options))


def same(ours, theirs):
    return all(np.array_equal(*pair) for pair in zip(ours, theirs, strict=True))


@pytest.fixture
def four_cores(monkeypatch):
    monkeypatch.setattr(joblib, "cpu_count", lambda: 4)
    for name in ("OMP_NUM_THREADS", "NUMBA_NUM_THREADS"):
        monkeypatch.delenv(name, raising=False)
    with threadpool_limits(4):
        yield


@pytest.mark.parametrize("X", TABLES.values(), ids=TABLES)
def test_the_screen_changes_no_bit(X, monkeypatch):
    screened, asked_for = fit(X), []
    monkeypatch.setattr(KMEANS, "Screen", asked_for.append)  # which gives None
    assert same(screened, fit(X)) and asked_for
    assert np.array_equal(screened[0], cdist(X, screened[1], "sqeuclidean").argmin(axis=1))


@pytest.mark.parametrize("name", TABLES)
def test_the_screen_never_overstates_a_lead(name):
    X = TABLES[name]
    centers = np.vstack([X[-10:], X[-10:] + 1e-7 * (X[:10] - X[-10:])])  # in nearly tied pairs
    distances = cdist(X, centers)
    labels, leads = distances.argmin(axis=1), np.zeros(len(X))
    Screen(X).in_doubt(np.arange(len(X)), centers, labels, leads)
    nearest, second = np.sort(distances, axis=1).T[:2]
    assert (leads <= second - nearest).all()


@pytest.mark.parametrize("name", ["noise", "offset", "huge", "tiny"])
def test_the_screen_settles_nearly_every_row(name):
    X = TABLES[name]
    labels, rows = cl.assign(X, X[:20]), np.arange(len(X))
    assert len(Screen(X).in_doubt(rows, X[:20], labels, np.zeros(len(X)))) < 10


@pytest.mark.parametrize(
    "options", [{}, {"init": "random", "algorithm": "hartigan", "max_iter": 3}]
)
def test_any_number_of_threads_gives_the_same_bits(options, monkeypatch):
    fits = []
    for count in (1, 2, 3):
        monkeypatch.setattr(KMEANS, "thread_count", lambda _, count=count: count)
        fits.append(fit(TABLES["ties"], **options))
    assert same(fits[0], fits[1]) and same(fits[0], fits[2])


def test_limits_on_threads_are_obeyed(four_cores, monkeypatch):
    assert (thread_count(LARGE), thread_count(LARGE / 2)) == (4, 1)
    if threadpool_info():
        with threadpool_limits(3):
            assert thread_count(LARGE) == 3
    for name, count in ("OMP_NUM_THREADS", 2), ("NUMBA_NUM_THREADS", 1):
        monkeypatch.setenv(name, str(count))
        assert thread_count(LARGE) == count


@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_a_worker_starts_no_threads(backend, four_cores, monkeypatch):
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):  # joblib hands these down
        monkeypatch.setenv(name, "4")
    jobs = [joblib.delayed(thread_count)(LARGE)] * 2
    assert joblib.Parallel(2, backend=backend)(jobs) == [1, 1]


def test_threads_hold_blas_to_one_and_leave_nothing_behind(four_cores):
    before = threadpool_info(), threading.enumerate()
    with threads(2) as spread:
        (inside,) = spread(lambda _: threadpool_info(), [0])
    assert all(each["num_threads"] == 1 for each in inside if "numpy" in each["filepath"])
    assert (threadpool_info(), threading.enumerate()) == before


@pytest.mark.skipif(sys.platform != "linux", reason="forking is safe only on Linux")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_after_threads_gives_the_same_bits(four_cores):
    ours = fit()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(thread_count, [LARGE]).get(60) == 1
        theirs = pool.apply_async(cl.kmeans, [NOISE, 20], {"n_init": 3, "rng": 0}).get(60)
    assert same(ours, astuple(theirs))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal sent to one thread")
def test_ctrl_c_stops_the_threads_in_the_middle_of_their_runs(four_cores, monkeypatch):
    lloyd, begun, finished = KMEANS.lloyd, threading.Lock(), []

    def endless(*arguments):
        if begun.acquire(blocking=False):
            time.sleep(0.1)  # until the other threads are under way
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        finished.append([lloyd(*arguments) for _ in range(2000)])

    monkeypatch.setattr(KMEANS, "lloyd", endless)
    handler, before = (
        signal.signal(signal.SIGINT, signal.default_int_handler),
        threading.enumerate(),
    )
    with pytest.raises(KeyboardInterrupt):
        fit()
    signal.signal(signal.SIGINT, handler)
    assert not finished and threading.enumerate() == before
    assert cl.assign([[0], [2]], [[2], [0]]).tolist() == [1, 0]  # the loops run again


@pytest.mark.slow
def test_a_processor_without_wide_vectors_gives_the_same_labels(tmp_path):
    X = TABLES["ties"] + 1e6
    np.save(tmp_path / "X.npy", X)
    code = (
        "import numpy as np, clusterlessons as cl; X = np.load('X.npy');"
        "fit = cl.kmeans(X, 20, n_init=3, rng=0);"
        "np.savez('fit.npz', fit.labels, fit.centers, cl.silhouette(X, fit.labels))"
    )
    plain = {"NUMBA_CPU_NAME": "generic", "OPENBLAS_CORETYPE": "Nehalem", "NUMBA_CACHE_DIR": "."}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=os.environ | plain, check=True)
    labels, centers, scores = np.load(tmp_path / "fit.npz").values()
    assert same([labels, centers], fit(X)[:2])
    assert scores == pytest.approx(cl.silhouette(X, labels), abs=1e-10)
