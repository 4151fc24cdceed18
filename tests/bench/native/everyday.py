"""The jobs of ../everyday/ that a native library has a call for, with the same inputs.

A job gives (places, define, {library: run}). define(place) is the obvious value at one place of the result, and
run(module) is the library's call.
"""

import contextlib
import importlib
import os
from functools import partial

import numpy as np
from jobs import random

MODULES = {
    "NumPy": "numpy",
    "SciPy": "scipy.ndimage",
    "pandas": "pandas",
    "polars": "polars",
    "Bottleneck": "bottleneck",
    "numbagg": "numbagg",
    "OpenCV": "cv2",
}
LENGTH = 10**6
ROWS = (20_000, 123_456, 199_999)
PIXELS = ((20, 30), (256, 400))


def noise(n, seed=4):
    return random("f8", n, seed) - 0.5


def ticks():
    return (1 + random("i8", LENGTH, 5, 20)).cumsum()


def trailing(x, i, size):
    return x[i - size + 1 : i + 1]


def around(image, pixel, radius):
    return image[tuple(slice(at - radius, at + radius + 1) for at in pixel)]


def differences():
    x = noise(LENGTH)
    return (
        ROWS,
        lambda i: x[i] - x[i - 1],
        {"pandas": lambda pd: pd.Series(x).diff(), "polars": lambda pl: pl.Series(x).diff()},
    )


def tickers():
    x, groups = noise(LENGTH), np.arange(LENGTH) % 500
    return (
        ROWS,
        lambda i: x[i::-500][:20].mean(),
        {"polars": lambda pl: pl.DataFrame({"x": x, "g": groups}).select(pl.col("x").rolling_mean(20).over("g"))},
    )


def by_time():
    x, times = noise(LENGTH), ticks()
    dates = times.astype("datetime64[ms]")
    return (
        ROWS,
        lambda i: x[(times > times[i] - 1000) & (times <= times[i])].mean(),
        {
            "polars": lambda pl: timed_frame(pl, x, times).select(pl.col("x").rolling_mean_by("t", "1000i")),
            "pandas": lambda pd: dated_series(pd, x, dates).rolling("1000ms").mean(),
        },
    )


def timed_frame(pl, x, times):
    return pl.DataFrame({"x": x, "t": times}).set_sorted("t")


def dated_series(pd, x, dates):
    return pd.Series(x, pd.DatetimeIndex(dates, copy=False), copy=False)


def ewm():
    x, alpha = noise(LENGTH), 2 / 21
    return (
        ROWS,
        lambda i: np.average(x[i::-1], weights=(1 - alpha) ** np.arange(i + 1)),
        {
            "numbagg": lambda numbagg: numbagg.move_exp_nanmean(x, alpha=alpha),
            "polars": lambda pl: pl.Series(x).ewm_mean(alpha=alpha),
            "pandas": lambda pd: pd.Series(x, copy=False).ewm(alpha=alpha).mean(),
        },
    )


def corr():
    x = noise(LENGTH)
    y = x + noise(LENGTH, 6)
    return (
        ROWS,
        lambda i: np.corrcoef(trailing(x, i, 60), trailing(y, i, 60))[0, 1],
        {"numbagg": lambda numbagg: numbagg.move_corr(x, y, window=60)},
    )


def mean_by():
    x, by = noise(LENGTH), 1 + np.abs(noise(LENGTH, 6))
    return (
        ROWS,
        lambda i: np.average(trailing(x, i, 60), weights=trailing(by, i, 60)),
        {
            "Bottleneck": lambda bn: bn.move_sum(x * by, 60) / bn.move_sum(by, 60),
            "polars": lambda pl: (pl.Series(x) * pl.Series(by)).rolling_sum(60) / pl.Series(by).rolling_sum(60),
        },
    )


def skew():
    x, n = noise(LENGTH), 100

    def define(i):
        cells = trailing(x, i, n)
        return n / ((n - 1) * (n - 2)) * (((cells - cells.mean()) / cells.std(ddof=1)) ** 3).sum()

    return (
        ROWS,
        define,
        {
            "polars": lambda pl: pl.Series(x).rolling_skew(n, bias=False),
            "pandas": lambda pd: pd.Series(x, copy=False).rolling(n).skew(),
        },
    )


def rank():
    x, n = noise(200_000), 101
    return (
        ROWS,
        lambda i: (trailing(x, i, n) <= x[i]).sum(),
        {
            # Bottleneck scales its ranks to [-1, 1].
            "Bottleneck": lambda bn: bn.move_rank(x, n) * ((n - 1) / 2) + (n + 1) / 2,
            "pandas": lambda pd: pd.Series(x, copy=False).rolling(n).rank(),
        },
    )


def expanding():
    x = noise(LENGTH)
    return (
        (3, *ROWS),
        lambda i: x[: i + 1].max(),
        {"NumPy": lambda _: np.fmax.accumulate(x), "polars": lambda pl: pl.Series(x).cum_max()},
    )


def bars():
    x, times = noise(LENGTH), ticks()
    dates = times.astype("datetime64[ms]")

    def define(bar):
        cells = x[times // 3000 == bar]
        return cells[0], cells.max(), cells.min(), cells[-1]

    def with_polars(pl):
        price = pl.col("x")
        grouped = timed_frame(pl, x, times).group_by_dynamic("t", every="3000i")
        return grouped.agg(open=price.first(), high=price.max(), low=price.min(), close=price.last()).drop("t")

    return (
        (0, 1000),
        define,
        {"polars": with_polars, "pandas": lambda pd: dated_series(pd, x, dates).resample("3000ms").ohlc()},
    )


def disk():
    image, inside = random("f4", (512, 512), 4), np.hypot(*np.ogrid[-5:6, -5:6]) <= 5
    return (
        PIXELS,
        lambda pixel: around(image, pixel, 5)[inside].max(),
        {"OpenCV": lambda cv2: cv2.dilate(image, inside.view("u1"))},
    )


def blur():
    image, sigma = random("f4", (512, 512), 4), 9 / 8
    weights = np.exp(-((np.hypot(*np.ogrid[-4:5, -4:5]) / sigma) ** 2) / 2)
    return (
        PIXELS,
        lambda pixel: np.average(around(image, pixel, 4), weights=weights),
        {"OpenCV": lambda cv2: cv2.GaussianBlur(image, (9, 9), sigma)},
    )


JOBS = {
    "series-tickers": tickers,
    "series-by-time": by_time,
    "series-diff": differences,
    "stats-ewm": ewm,
    "stats-corr": corr,
    "stats-mean-by": mean_by,
    "stats-skew": skew,
    "stats-rank": rank,
    "stats-expanding": expanding,
    "stats-bars": bars,
    "stats-disk": disk,
    "stats-blur": blur,
}


def is_right(run, places, define):
    result = np.asarray(run())
    return all(np.allclose(result[place], define(place), rtol=0, atol=1e-5) for place in places)


def contenders(jobs, name):
    """Yields (library, check, run) for each installed library that does the job."""
    if name not in jobs:
        return
    places, define, calls = jobs[name]()
    for library, call in calls.items():
        with contextlib.suppress(ImportError):
            module = importlib.import_module(MODULES[library])
            if library == "OpenCV" and "OMP_NUM_THREADS" in os.environ:
                module.setNumThreads(int(os.environ["OMP_NUM_THREADS"]))
            run = partial(call, module)
            yield library, partial(is_right, run, places, define), run
