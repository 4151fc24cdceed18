"""Usage: run.py workloads|everyday|cores NAME...

Prints JSON: for each name, the fastest installed `library` that gets it right, and its median ms as `native`.
For `cores`, the median ms of each such library. The environment sets their threads.
"""

import collections
import json
import math
import statistics
import sys
import time
import timeit
from functools import partial

import cores
import everyday
import numpy as np
from jobs import Job, make, naive
from peers import PEERS

# A library that takes longer than this is far from the fastest, and is timed only once.
SLOW_MS = 500
# One that takes this many times the best so far is dropped after its warm-up.
FAR_BEHIND = 2
WARM_UP_RUNS = 2
BUDGET_MS = 400
# One that takes this many times the best on a series' first TRIAL_LENGTH values is not timed on the whole.
HOPELESS = 10
TRIAL_LENGTH = 20_000


def outputs(run, job):
    result = run(job)
    return [result] if isinstance(result, np.ndarray) else result


def is_right(run, job):
    def flat(array):
        values, ids = np.asarray(array).ravel(), {}
        return np.array([ids.setdefault(v, len(ids)) for v in values.tolist()]) if job.kind == "text" else values

    pairs = zip(outputs(run, job), naive(job), strict=True)
    return all(got.flags.c_contiguous and np.allclose(flat(got), flat(want), rtol=0, atol=1e-5) for got, want in pairs)


def median_ms(run, best_ms):
    """The time of run(). One that cannot beat `best_ms` gets only a rough figure."""
    times = []
    while len(times) < 9 or (len(times) < 80 and sum(times) < BUDGET_MS):
        start = time.perf_counter()
        run()
        times.append(1000 * (time.perf_counter() - start))
        if min(times) > SLOW_MS or (len(times) > WARM_UP_RUNS and min(times) > FAR_BEHIND * best_ms):
            return min(times)
    return statistics.median(times[WARM_UP_RUNS:])


def drain(run, job):
    collections.deque(outputs(run, job), maxlen=0)


def offers_for(job):
    """Yields (library, run) for each way that an installed library has to do the job."""
    for library, peer in PEERS.items():
        try:
            offers = peer()
        except ImportError:
            continue
        variants = offers.get(job.kind, {}) | offers.get(f"{job.kind}:{getattr(job, 'op', '')}", {})
        yield from ((library, run) for run in variants.values())


def passes(name, library, check):
    try:
        if check():
            return True
        reason = "its result is wrong"
    except Exception as error:
        reason = repr(error)
    print(f"{name}: left out {library}: {reason}", file=sys.stderr)
    return False


def without_hopeless(offers, job):
    """Tries each offer on the start of a series, since those that visit every cell of a long window take minutes."""
    trial = Job(**vars(job) | {"x": job.x[:TRIAL_LENGTH]})
    times = [min(timeit.repeat(partial(drain, run, trial), number=1, repeat=WARM_UP_RUNS)) for _, run in offers]
    return [offer for offer, seconds in zip(offers, times, strict=True) if seconds <= HOPELESS * min(times)]


def workload_contenders(name):
    small, job = make(name, True), make(name, False)
    offers = [
        (library, run) for library, run in offers_for(job) if passes(name, library, partial(is_right, run, small))
    ]
    if job.kind == "roll":
        offers = without_hopeless(offers, job)
    return [(library, partial(drain, run, job)) for library, run in offers]


def job_contenders(jobs, name):
    return [(library, run) for library, check, run in everyday.contenders(jobs, name) if passes(name, library, check)]


def fastest(contenders):
    best = {}
    for library, run in contenders:
        best_ms = best.get("native", math.inf)
        if (ms := median_ms(run, best_ms)) < best_ms:
            best = {"library": library, "native": ms}
    return best


SUITES = {
    "workloads": lambda name: fastest(workload_contenders(name)),
    "everyday": lambda name: fastest(job_contenders(everyday.JOBS, name)),
    "cores": lambda name: {library: median_ms(run, math.inf) for library, run in job_contenders(cores.JOBS, name)},
}

if __name__ == "__main__":
    print(json.dumps({name: SUITES[sys.argv[1]](name) for name in sys.argv[2:]}))
