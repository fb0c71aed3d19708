"""Seconds from starting Python to the end of a first `kmeans` call, with cold and warm caches.

python benchmarks/first_use.py
"""

import os
import subprocess
import sys
import tempfile
import time

FIRST_CALL = "import clusterlessons as cl; cl.kmeans([[0], [2], [10], [12]], 2)"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        for state in ("cold", "warm"):
            began, used = time.perf_counter(), sum(os.times()[:4])
            environment = os.environ | {"NUMBA_CACHE_DIR": cache}
            subprocess.run([sys.executable, "-c", FIRST_CALL], env=environment, check=True)
            waited, worked = time.perf_counter() - began, sum(os.times()[:4]) - used
            print(f"{state}: {waited:.1f} s, of which {worked:.1f} s on a processor")
