"""NumPy's side of numpy.test.js: a JSON list of jobs in, a JSON list of answers out. Bytes travel in base 64."""

import base64
import io
import json
import sys

import numpy as np


def encoded(data):
    return base64.b64encode(data).decode()


def written(write):
    file = io.BytesIO()
    write(file)
    return encoded(file.getvalue())


def answer(job):
    """Lays the array out as the job says, saves it in two ways, and loads the job's file."""
    dtype = np.dtype(job["dtype"])
    x = np.ndarray(
        job["shape"],
        dtype,
        base64.b64decode(job["base"]),
        job["offset"] * dtype.itemsize,
        [stride * dtype.itemsize for stride in job["strides"]],
    )
    stored = x.astype(dtype.newbyteorder(job.get("byteOrder", "<")), order=job.get("order", "C"))
    loaded = np.load(io.BytesIO(base64.b64decode(job["file"]))) if "file" in job else x.astype(job["readAs"])
    return {
        "saved": written(lambda file: np.save(file, x)),
        "stored": written(lambda file: np.lib.format.write_array(file, stored, (job.get("version", 1), 0))),
        "zipped": written(lambda file: np.savez(file, x)),
        "loaded": {"dtype": loaded.dtype.name, "shape": loaded.shape, "data": encoded(loaded.tobytes())},
    }


json.dump([answer(job) for job in json.load(sys.stdin)], sys.stdout)
