"""The jobs of ../cores.mjs, in the form of everyday.py's. Each library may use all the threads that it can."""

import numpy as np
from everyday import PIXELS, ROWS, around, trailing
from jobs import random, walk


def image_median(dtype, shape, scale, size):
    image = random(dtype, shape, 4, scale)
    # OpenCV's float median stops at 5 × 5, and SciPy's visits every cell, too many at 31 × 31.
    calls = (
        {"OpenCV": lambda cv2: cv2.medianBlur(image, size)}
        if dtype == "u1"
        else {"SciPy": lambda ndimage: ndimage.median_filter(image, size, mode="nearest")}
    )
    return PIXELS, lambda pixel: np.median(around(image, pixel, size // 2)), calls


def blur():
    image, sigma = random("f4", (2048, 2048), 4), 31 / 8
    weights = np.exp(-((np.hypot(*np.ogrid[-15:16, -15:16]) / sigma) ** 2) / 2)
    return (
        PIXELS,
        lambda pixel: np.average(around(image, pixel, 15), weights=weights),
        {
            "OpenCV": lambda cv2: cv2.GaussianBlur(image, (31, 31), sigma, borderType=cv2.BORDER_REPLICATE),
            "SciPy": lambda ndimage: ndimage.gaussian_filter(image, sigma, radius=15, mode="nearest"),
        },
    )


def columns(op, scipy_filter):
    # Each library gets the columns apart, as suits it best.
    table = np.ascontiguousarray(walk(4 * 10**6).reshape(-1, 4).T)

    def with_scipy(ndimage):
        return [getattr(ndimage, scipy_filter)(column, 101, origin=50) for column in table]

    def with_polars(pl):
        frame = pl.DataFrame(dict(zip("abcd", table, strict=True)))
        return frame.select(getattr(pl.all(), f"rolling_{op}")(101)).get_columns()

    return (
        [(2, row) for row in ROWS],
        lambda place: getattr(np, op)(trailing(table[place[0]], place[1], 101)),
        {"SciPy": with_scipy, "polars": with_polars},
    )


JOBS = {
    "cores-photo-median": lambda: image_median("u1", (2000, 3000), 256, 31),
    "cores-float-median": lambda: image_median("f4", (1024, 1024), 1, 7),
    "cores-blur": blur,
    "cores-median": lambda: columns("median", "median_filter"),
    "cores-mean": lambda: columns("mean", "uniform_filter1d"),
}
