"""The workloads of ../workloads.mjs with the same inputs, and their definitions."""

import bisect
import itertools
import math
import statistics
from types import SimpleNamespace as Job

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view as windows


def uniform(seed, n):
    h = np.arange(n, dtype=np.uint32) * np.uint32(0x9E3779B1) + np.uint32(seed * 0x85EBCA6B % 2**32)
    h = (h ^ (h >> 16)) * np.uint32(0x85EBCA6B)
    h = (h ^ (h >> 13)) * np.uint32(0xC2B2AE35)
    return (h ^ (h >> 16)) / 2**32


def random(dtype, shape, seed, scale=1):
    return (uniform(seed, int(np.prod(shape))) * scale).astype(dtype).reshape(shape)


def walk(n):
    return (np.sqrt(-2 * np.log(1 - uniform(1, n))) * np.cos(2 * np.pi * uniform(2, n))).cumsum()


def documents(count, size, vocabulary):
    draw = iter(uniform(3, count * size // 2 + 40 * vocabulary).tolist()).__next__
    seen = {}
    while len(seen) < vocabulary:
        length = 1 + int(0.4 * math.log2(len(seen) + 2) + 3 * draw())
        seen["".join(chr(97 + int(26 * draw())) for _ in range(length))] = None
    words = list(seen)
    cdf = list(itertools.accumulate(1 / (rank + 1) for rank in range(vocabulary)))
    docs = []
    for _ in range(count):
        parts, used = [], 0
        while used < size:
            word = words[bisect.bisect_left(cdf, draw() * cdf[-1])]
            parts.append(("" if not parts else " " if len(parts) % 12 else "\n") + word)
            used += len(word) + 1
        docs.append("".join(parts))
    return docs


def make(name, small):
    """The job of a workload: at full size, or small enough for `naive`."""
    match name.split("-"):
        case ["frame", "6"]:
            return Job(kind="frame", x=random("i4", 50 if small else 10**6, 4, 30000), width=6, step=1)
        case ["frame", "audio"]:
            return Job(kind="frame", x=random("f4", 2050 if small else 4_800_000, 4), width=400, step=160)
        case ["batches"]:
            n, rows, seq = (103, 4, 5) if small else (10**7, 64, 256)
            return Job(kind=name, x=random("i4", n, 4, 30000), rows=rows, seq=seq, length=n // (rows * seq) * seq)
        case ["shuffled"]:
            n, shape = (300, (3, 4)) if small else (200_000, (200, 256))
            return Job(kind=name, x=random("f4", (n, 8), 4), width=96, starts=random("i8", shape, 5, n - 95))
        case ["patches", size]:
            side, n = (20, 50) if small else (1024, 100_000 if size == "3" else 20_000)
            return Job(
                kind="patches",
                x=random("f4", (side, side), 4),
                size=int(size),
                rows=random("i8", n, 5, side),
                cols=random("i8", n, 6, side),
            )
        case ["im2col"]:
            return Job(kind=name, x=random("f4", (2, 5, 5) if small else (64, 56, 56), 4))
        case ["fold"]:
            x = windows(make("frame-audio", small).x, 400)[::160].copy()
            return Job(kind=name, x=x, width=400, step=160, length=(len(x) - 1) * 160 + 400)
        case ["roll", op, width]:
            n = 2 * int(width) + 50 if small else 10**6
            return Job(kind="roll", op=op, x=walk(n), width=int(width))
        case ["text"]:
            return Job(
                kind=name, x=documents(5, 80, 40) + ["too short"] if small else documents(5000, 1000, 30000), width=6
            )
        case [op, size]:
            shape = (37, 37) if small else (1024, 1024)
            x = random("u1", shape, 4, 256) if op == "median" else random("f4", shape, 4)
            return Job(kind="filter", op=op, x=x, size=int(size.split("x")[0]))


def naive(j):
    """The definitions, written for obviousness: a list of outputs."""
    x = j.x
    reduce = {"mean": statistics.fmean, "std": lambda v: np.std(v, ddof=1), "max": max, "median": statistics.median}
    match j.kind:
        case "frame":
            return [[x[i : i + j.width] for i in range(0, len(x) - j.width + 1, j.step)]]
        case "batches":
            return [
                [[x[r * j.length + (c + k + shift) % j.length] for k in range(j.seq)] for r in range(j.rows)]
                for c in range(0, j.length, j.seq)
                for shift in (0, 1)
            ]
        case "shuffled":
            return [[x[s : s + j.width] for s in batch] for batch in j.starts]
        case "patches":
            d = range(-(j.size // 2), j.size // 2 + 1)
            return [[x[(r + a) % len(x), (c + b) % len(x)] for r, c in zip(j.rows, j.cols) for a in d for b in d]]
        case "im2col":
            s, d = range(x.shape[1]), (-1, 0, 1)
            return [
                [
                    p[r + a, c + b] if r + a in s and c + b in s else 0
                    for p in x
                    for a in d
                    for b in d
                    for r in s
                    for c in s
                ]
            ]
        case "fold":
            out = np.zeros(j.length)
            for (f, k), value in np.ndenumerate(x):
                out[f * j.step + k] += value
            return [out]
        case "roll":
            return [[reduce[j.op](x[i : i + j.width]) for i in range(len(x) - j.width + 1)]]
        case "filter":
            near = [np.clip(np.arange(j.size) + i - j.size // 2, 0, len(x) - 1) for i in range(len(x))]
            return [[reduce[j.op](x[np.ix_(r, c)].ravel().tolist()) for r in near for c in near]]
        case "text":
            return [[w[i : i + j.width] for w in map(str.split, x) for i in range(len(w) - j.width + 1)]]
