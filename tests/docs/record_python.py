"""Evaluates the Python calls of docs/translation.md, and records the results for translation.test.js."""

import itertools
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import scipy
import skimage
import torch
from numpy.lib.stride_tricks import as_strided, sliding_window_view
from scipy import ndimage, signal, stats
from skimage import filters, morphology
from skimage.measure import block_reduce
from skimage.util import view_as_blocks, view_as_windows
from torch.nn.utils.rnn import pad_sequence

torch.set_default_dtype(torch.float64)

HERE = Path(__file__).parent
SHAPES = {
    "x": [14],
    "table": [7, 2],
    "image": [4, 8],
    "rgb": [4, 5, 3],
    "nchw": [2, 2, 4, 5],
    "nhwc": [2, 4, 5, 2],
    "w": [3],
    "kernel": [3, 3],
}

generator = np.random.default_rng(1)
inputs = {name: generator.integers(-99, 100, shape).astype(float) for name, shape in SHAPES.items()}
inputs["labels"] = generator.integers(0, 2, SHAPES["x"])
inputs["times"] = 1000 * generator.integers(0, 4, SHAPES["x"]).cumsum()
inputs["y"] = generator.integers(-99, 100, SHAPES["x"]).astype(float)
inputs["frames"] = generator.integers(-99, 100, [5, 6]).astype(float)
# Hours before, at and after 01:00 UTC on 31 March 2024, when Berlin's clocks went forward, up to the week they went back.
HOURS = [-746, -745, -26, -23, -2, 0, 21, 22, 23, 720, 742, 5019, 5040, 5043]
inputs["moments"] = 1_711_846_800_000 + 3_600_000 * np.array(HOURS)
in_berlin = pl.Series(inputs["moments"]).cast(pl.Datetime("ms", "UTC")).dt.convert_time_zone("Europe/Berlin")

# What each library's calls can name, by the heading of its table's first column.
SCOPES = {
    "Python": {"itertools": itertools},
    "NumPy": {"sliding_window_view": sliding_window_view, "as_strided": as_strided},
    "scikit-image": {
        "view_as_windows": view_as_windows,
        "view_as_blocks": view_as_blocks,
        "block_reduce": block_reduce,
        "filters": filters,
    },
    "SciPy": {
        "ndimage": ndimage,
        "signal": signal,
        "stats": stats,
        "morphology": morphology,
        "sliding_window_view": sliding_window_view,
    },
    "pandas": {
        "dates": pd.to_datetime(inputs["times"], unit="ms"),
        "y": pd.Series(inputs["y"]),
        "x": pd.Series(inputs["x"]),
        "table": pd.DataFrame(inputs["table"]),
    },
    "polars": {
        "df": pl.DataFrame({"t": in_berlin, "x": inputs["x"]}),
        "x": pl.col("x"),
    },
    "PyTorch": {
        "torch": torch,
        "F": torch.nn.functional,
        "pad_sequence": pad_sequence,
        **{name: torch.from_numpy(value) for name, value in inputs.items()},
    },
}


def recorded(value):
    """JSON has no NaN, so it is written as null."""
    array = np.asarray(value, dtype=float)
    return {"shape": array.shape, "data": [None if np.isnan(cell) else cell for cell in array.ravel().tolist()]}


results = {}
page = (HERE / "../../docs/translation.md").read_text(encoding="utf-8")
for library, rows in re.findall(r"^\| (\S+) +\| ndwindow +\|\n((?:\|.*\n)+)", page, re.MULTILINE):
    if library in SCOPES:
        for call in re.findall(r"^\| `(.+?)`", rows, re.MULTILINE):
            results[call] = recorded(eval(call, {"np": np, **inputs, **SCOPES[library]}))

record = {
    "versions": {module.__name__: module.__version__ for module in (np, skimage, scipy, pd, pl, torch)},
    "inputs": {name: recorded(value) for name, value in inputs.items()},
    "results": results,
}
(HERE / "python-results.json").write_text(json.dumps(record) + "\n")
