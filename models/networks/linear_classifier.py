"""The linear hazard classifier: three support vector machines that share one table of feature rows."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx.parser
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.svm import LinearSVC

from extractors.reports.classifier import CLASSES

NONE = CLASSES.index(None)
OCCURRED = len(CLASSES)
"""Columns of the table: one for each hazard, then `NONE`, then `OCCURRED`."""

_COST = 0.6
_TOLERANCE = 0.05
_NEVER = -1e4
_INT8_LIMIT = 127

# A report is about no hazard when its NONE column is positive, so that score is set against the best hazard's.
_GRAPH = f"""
<ir_version: 8, opset_import: ["": 17]>
classifier (int64[1, n] rows, float[1, n] weights) => (float[1, {len(CLASSES)}] hazard, float[1, 2] occurred) {{
    flat = Constant<value_ints = [-1]>()
    flat_rows = Reshape(rows, flat)
    found = Gather(table, flat_rows)
    values = Cast<to = 1>(found)
    total = MatMul(weights, values)
    scaled = Mul(total, scale)
    scores = Add(scaled, bias)
    sizes = Constant<value_ints = [{NONE}, 1, 1]>()
    kinds, none_margin, yes = Split<axis = 1>(scores, sizes)
    best = ReduceMax<axes = [1]>(kinds)
    none = Add(best, none_margin)
    hazard = Concat<axis = 1>(kinds, none)
    no = Neg(yes)
    occurred = Concat<axis = 1>(no, yes)
}}
"""


class LinearClassifier:
    """Is it about a hazard at all; if so, which; and did it occur.

    Asked apart, the first and last questions pool their evidence over all hazards, which the rare ones need.
    """

    def __init__(self, features: csr_array, classes: NDArray[np.int64], occurred: NDArray[np.bool_], seed: int) -> None:
        self._table = np.zeros((features.shape[1], OCCURRED + 1), np.float32)
        self._bias = np.zeros(OCCURRED + 1, np.float32)
        features = features.astype(np.float64)  # Otherwise every machine makes its own copy.
        about = classes != NONE
        self._fit(NONE, features, ~about, seed)
        features, classes = features[about], classes[about]
        self._fit(OCCURRED, features, occurred[about], seed)
        for column in range(NONE):
            self._fit(column, features, classes == column, seed)

    def _fit(self, column: int, features: csr_array, truth: NDArray[np.bool_], seed: int) -> None:
        if truth.all() or not truth.any():
            self._bias[column] = 1 if truth.all() else _NEVER
            return
        machine = LinearSVC(C=_COST, dual=True, tol=_TOLERANCE, random_state=seed).fit(features, truth)
        self._table[:, column], self._bias[column] = machine.coef_[0], machine.intercept_[0]

    def margins(self, features: csr_array) -> NDArray[np.float32]:
        margins: NDArray[np.float32] = features @ self._table + self._bias
        return margins

    def export(self, path: Path) -> None:
        """ONNX, with the table in int8 and a scale for each column."""
        scale = np.maximum(np.abs(self._table).max(0), np.finfo(np.float32).eps) / _INT8_LIMIT
        arrays: dict[str, NDArray[Any]] = {
            "table": np.rint(self._table / scale).astype(np.int8),
            "scale": scale,
            "bias": self._bias,
        }
        model = onnx.parser.parse_model(_GRAPH)
        model.graph.initializer.extend(onnx.numpy_helper.from_array(array, name) for name, array in arrays.items())
        path.parent.mkdir(parents=True, exist_ok=True)
        onnx.save(model, path)
