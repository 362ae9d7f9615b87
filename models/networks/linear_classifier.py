"""The linear hazard classifier: two support vector machines that share one table of feature rows."""

from pathlib import Path
from typing import Any, Literal

import numpy as np
import onnx
import onnx.parser
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.svm import LinearSVC

from extractors.reports.classifier import CLASSES
from extractors.reports.hazard_features import CUE_ROWS

NONE = CLASSES.index(None)

_COST = 0.6
_TOLERANCE = 0.2
# Between hazards the keywords mislead (a fire on a ship, a bomb that explodes), so the wording counts for more.
_HAZARD_CUE_SCALE = 0.5
_NEVER = -1e4
_INT8_LIMIT = 127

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
    sizes = Constant<value_ints = [{len(CLASSES)}, 1]>()
    hazard, yes = Split<axis = 1>(scores, sizes)
    no = Neg(yes)
    occurred = Concat<axis = 1>(no, yes)
}}
"""


class LinearClassifier:
    """Which hazard, if any; and did it occur. The table has a column for each of `CLASSES`, and one for occurred.

    The classes compete in one machine (Crammer and Singer, 2001), so that what tells a hazard from news that only
    mentions it can differ by hazard. Occurrence pools its evidence over all hazards, which the rare ones need.
    """

    def __init__(
        self,
        features: csr_array,
        classes: NDArray[np.int64],
        occurred: NDArray[np.bool_],
        *,
        importance: NDArray[np.float64],
        seed: int,
    ) -> None:
        self._table = np.zeros((features.shape[1], len(CLASSES) + 1), np.float32)
        self._bias = np.full(len(CLASSES) + 1, _NEVER, np.float32)
        about = classes != NONE
        if len(answers := np.unique(occurred[about])) == 1:
            self._bias[-1] = 1 if answers[0] else -1
        else:
            machine = _machine("ovr", seed).fit(features[about], occurred[about], importance[about])
            self._table[:, -1], self._bias[-1] = machine.coef_[0], machine.intercept_[0]

        scale = np.where(np.arange(features.shape[1]) < CUE_ROWS, _HAZARD_CUE_SCALE, 1)
        machine = _machine("crammer_singer", seed).fit((features * scale).tocsr(), classes, importance)
        # Of only two classes, the machine scores the second against a first that stays at zero.
        self._bias[machine.classes_[0]] = 0
        columns = machine.classes_[-len(machine.coef_) :]
        self._table[:, columns], self._bias[columns] = (machine.coef_ * scale).T, machine.intercept_

    def margins_of_none(self, features: csr_array) -> NDArray[np.float32]:
        """By how much each report scores higher as ordinary news than as any hazard."""
        scores = features @ self._table + self._bias
        margins: NDArray[np.float32] = scores[:, NONE] - scores[:, :NONE].max(1)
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


def _machine(strategy: Literal["ovr", "crammer_singer"], seed: int) -> LinearSVC:
    return LinearSVC(C=_COST, multi_class=strategy, dual=True, tol=_TOLERANCE, random_state=seed)
