"""Usage: run.py WORKLOAD. Prints {library: median ms} as JSON, for each installed library that gets it right."""

import collections
import json
import statistics
import sys
import time

import numpy as np
from jobs import make, naive
from peers import PEERS

# A library that takes longer than this is far from the fastest, and is timed only once.
SLOW_MS = 500


def outputs(run, job):
    result = run(job)
    return [result] if isinstance(result, np.ndarray) else result


def is_right(run, job):
    def flat(array):
        values, ids = np.asarray(array).ravel(), {}
        return np.array([ids.setdefault(v, len(ids)) for v in values.tolist()]) if job.kind == "text" else values

    pairs = zip(outputs(run, job), naive(job), strict=True)
    return all(got.flags.c_contiguous and np.allclose(flat(got), flat(want), rtol=0, atol=1e-5) for got, want in pairs)


def median_ms(run, job):
    times = []
    while len(times) < 9 or (len(times) < 80 and sum(times) < 600):
        start = time.perf_counter()
        collections.deque(outputs(run, job), maxlen=0)
        times.append(1000 * (time.perf_counter() - start))
        if times[0] > SLOW_MS:
            return times[0]
    return statistics.median(times[2:])


def main(name):
    small, job = make(name, True), make(name, False)
    best = {}
    for library, peer in PEERS.items():
        try:
            offers = peer()
        except ImportError:
            continue
        variants = offers.get(job.kind, {}) | offers.get(f"{job.kind}:{getattr(job, 'op', '')}", {})
        try:
            times = [median_ms(run, job) for run in variants.values() if is_right(run, small)]
        except Exception as error:
            print(f"{name}: left out {library}: {error!r}", file=sys.stderr)
            continue
        if times:
            best[library] = min(times)
    print(json.dumps(best))


if __name__ == "__main__":
    main(sys.argv[1])
