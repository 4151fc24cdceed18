"""Each library's best way to do each job.

A peer gives {"kind" or "kind:op": {variant: run}}, where run(job) returns or yields new row-major arrays.
"""

import collections
import itertools

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view as windows


def numpy_peer():
    def batches(j):
        table = j.x[: j.rows * j.length].reshape(j.rows, -1)
        for c in range(0, j.length, j.seq):
            yield table[:, c : c + j.seq].copy()
            yield (
                table[:, c + 1 : c + j.seq + 1].copy()
                if c + j.seq < j.length
                else np.hstack([table[:, c + 1 :], table[:, :1]])
            )

    def shuffled(j):
        view = windows(j.x.ravel(), j.width * j.x.shape[1])[:: j.x.shape[1]]
        return (view[batch] for batch in j.starts)

    def fold(j):
        out = np.zeros((len(j.x) + -(-j.width // j.step), j.step), j.x.dtype)
        for k, c in enumerate(range(0, j.width, j.step)):
            part = j.x[:, c : c + j.step]
            out[k : k + len(part), : part.shape[1]] += part
        return out.ravel()[: j.length]

    def cumsum(j):
        sums = np.cumulative_sum(j.x, include_initial=True)
        out = sums[j.width :] - sums[: -j.width]
        return np.divide(out, j.width, out=out)

    def roll(j):  # in blocks, because std and median copy their input
        view, block, extra = windows(j.x, j.width), 2**20 // j.width, {"ddof": 1} if j.op == "std" else {}
        return np.concatenate(
            [getattr(np, j.op)(view[i : i + block], axis=1, **extra) for i in range(0, len(view), block)]
        )

    def filter2d(j):
        padded, f = np.pad(j.x, j.size // 2, "edge"), getattr(np, j.op)
        if j.op == "median":
            return f(windows(padded, (j.size, j.size)), axis=(2, 3)).astype(j.x.dtype)
        down = f(windows(padded, len(j.x), axis=0), axis=0).T
        return np.ascontiguousarray(f(windows(down, len(j.x), axis=1), axis=1))

    def text(j):
        lookup = collections.defaultdict(itertools.count().__next__).__getitem__
        docs = [np.fromiter(map(lookup, w), "i4", len(w)) for w in map(str.split, j.x)]
        return inside_documents(np.concatenate(docs), [len(d) for d in docs], j.width)

    return {
        "frame": {"": lambda j: windows(j.x, j.width)[:: j.step].copy()},
        "batches": {"": batches},
        "shuffled": {"": shuffled},
        "patches": {"": lambda j: windows(np.pad(j.x, j.size // 2, "wrap"), (j.size, j.size))[j.rows, j.cols]},
        "im2col": {"": lambda j: windows(np.pad(j.x, ((0, 0), (1, 1), (1, 1))), j.x.shape[1:], axis=(1, 2)).copy()},
        "fold": {"": fold},
        "roll": {"": roll},
        "roll:mean": {"cumsum": cumsum, "convolve": lambda j: np.convolve(j.x, np.full(j.width, 1 / j.width), "valid")},
        "filter": {"": filter2d},
        "text": {"dict": text},
    }


def inside_documents(ids, lengths, width):
    doc = np.repeat(np.arange(len(lengths), dtype="i4"), lengths)
    rows = np.ndarray(len(ids) - width + 1, f"V{ids.itemsize * width}", ids, strides=ids.strides)
    return rows[doc[: 1 - width] == doc[width - 1 :]].view(ids.dtype)


def scipy_peer():
    from scipy import ndimage

    line = {"mean": ndimage.uniform_filter1d, "max": ndimage.maximum_filter1d, "median": ndimage.median_filter}
    plane = {"mean": ndimage.uniform_filter, "max": ndimage.maximum_filter, "median": ndimage.median_filter}
    roll = {"": lambda j: line[j.op](j.x, j.width)[j.width // 2 : -(j.width // 2)]}
    return {**{f"roll:{op}": roll for op in line}, "filter": {"": lambda j: plane[j.op](j.x, j.size, mode="nearest")}}


def pandas_peer():
    import pandas as pd

    def text(j):
        words = pd.Series(j.x).str.split()
        return inside_documents(words.explode().factorize()[0].astype("i4"), words.str.len().to_numpy(), j.width)

    return {
        "roll": {"": lambda j: getattr(pd.Series(j.x, copy=False).rolling(j.width), j.op)().to_numpy()[j.width - 1 :]},
        "text": {"": text},
    }


def polars_peer():
    import polars as pl

    def text(j):
        words = (
            pl.Series(j.x)
            .str.replace_many({"\t": " ", "\r": " ", "\n": " "})
            .str.split(" ")
            .list.filter(pl.element() != "")
        )
        ids = words.explode(empty_as_null=False).cast(pl.Categorical(pl.Categories.random())).to_physical()
        return inside_documents(ids.to_numpy(), words.list.len().to_numpy(), j.width)

    return {
        "roll": {"": lambda j: getattr(pl.Series(j.x), f"rolling_{j.op}")(j.width)[j.width - 1 :].to_numpy()},
        "text": {"": text},
    }


def bottleneck_peer():
    import bottleneck as bn

    def roll(j):
        return getattr(bn, f"move_{j.op}")(j.x, j.width, **({"ddof": 1} if j.op == "std" else {}))[j.width - 1 :]

    def filter2d(j):
        f, k = getattr(bn, f"move_{j.op}"), j.size - 1
        return f(f(np.pad(j.x, j.size // 2, "edge"), j.size, axis=0)[k:], j.size, axis=1)[:, k:].copy()

    return {"roll": {"": roll}, "filter:max": {"": filter2d}, "filter:mean": {"": filter2d}}


def skimage_peer():
    from skimage import filters, morphology, util

    return {
        "frame": {"": lambda j: util.view_as_windows(j.x, j.width, j.step).copy()},
        "patches": {"": lambda j: util.view_as_windows(np.pad(j.x, j.size // 2, "wrap"), j.size)[j.rows, j.cols]},
        "im2col": {
            "": lambda j: util.view_as_windows(np.pad(j.x, ((0, 0), (1, 1), (1, 1))), (1, *j.x.shape[1:])).copy()
        },
        "filter:median": {"": lambda j: filters.median(j.x, np.ones((3, 3), bool), mode="nearest")},
        "filter:max": {
            "": lambda j: morphology.dilation(j.x, morphology.footprint_rectangle((j.size, j.size)), mode="nearest")
        },
    }


def torch_peer():
    import torch
    import torch.nn.functional as F

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    t = torch.from_numpy

    def batches(j):
        table = t(j.x)[: j.rows * j.length].view(j.rows, -1)
        for c in range(0, j.length, j.seq):
            yield table[:, c : c + j.seq].contiguous().numpy()
            y = table[:, c + 1 : c + j.seq + 1]
            yield (y.contiguous() if c + j.seq < j.length else torch.cat([y, table[:, :1]], 1)).numpy()

    def shuffled(j):
        view = t(j.x).view(-1).unfold(0, j.width * j.x.shape[1], j.x.shape[1])
        return (view.index_select(0, batch).numpy() for batch in t(j.starts))

    def patches(j):
        padded = F.pad(t(j.x)[None], (j.size // 2,) * 4, "circular")[0]
        return padded.unfold(0, j.size, 1).unfold(1, j.size, 1)[t(j.rows), t(j.cols)].contiguous().numpy()

    def filter2d(j):
        padded = F.pad(t(j.x)[None], (j.size // 2,) * 4, "replicate")
        if j.op == "median":
            return padded[0].unfold(0, 3, 1).unfold(1, 3, 1).flatten(2).median(2).values.numpy()
        pool = F.max_pool2d if j.op == "max" else F.avg_pool2d
        return pool(pool(padded, (j.size, 1), 1), (1, j.size), 1).numpy()

    return {
        "frame": {"": lambda j: t(j.x).unfold(0, j.width, j.step).contiguous().numpy()},
        "batches": {"": batches},
        "shuffled": {"": shuffled},
        "patches": {"": patches},
        "im2col": {"": lambda j: F.unfold(t(j.x)[None], 3, padding=1).numpy()},
        "fold": {"": lambda j: F.fold(t(j.x).T[None], (1, j.length), (1, j.width), stride=(1, j.step)).numpy()},
        "roll:mean": {"": lambda j: t(j.x).unfold(0, j.width, 1).mean(1).numpy()},
        "roll:std": {"": lambda j: t(j.x).unfold(0, j.width, 1).std(1).numpy()},
        "roll:max": {"": lambda j: F.max_pool1d(t(j.x)[None], j.width, 1).numpy()},
        "roll:median": {
            "": lambda j: torch.cat(
                [b.median(1).values for b in t(j.x).unfold(0, j.width, 1).split(2**20 // j.width)]
            ).numpy()
        },
        "filter": {"": filter2d},
    }


def opencv_peer():
    import cv2

    cv2.setNumThreads(1)
    edge = {"borderType": cv2.BORDER_REPLICATE}
    return {
        "roll:mean": {"": lambda j: cv2.blur(j.x[None], (j.width, 1), anchor=(0, 0))[0, : 1 - j.width]},
        "roll:max": {"": lambda j: cv2.dilate(j.x[None], np.ones((1, j.width), "u1"), anchor=(0, 0))[0, : 1 - j.width]},
        "filter:median": {"": lambda j: cv2.medianBlur(j.x, 3)},
        "filter:max": {"": lambda j: cv2.dilate(j.x, np.ones((j.size, j.size), "u1"), **edge)},
        "filter:mean": {"": lambda j: cv2.blur(j.x, (j.size, j.size), **edge)},
    }


PEERS = {
    "NumPy": numpy_peer,
    "SciPy": scipy_peer,
    "pandas": pandas_peer,
    "polars": polars_peer,
    "Bottleneck": bottleneck_peer,
    "scikit-image": skimage_peer,
    "PyTorch": torch_peer,
    "OpenCV": opencv_peer,
}
