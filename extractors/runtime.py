"""Runs exported networks in ONNX Runtime."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

WINDOW_TOKENS = 254
"""The most tokens that a network sees at once, between its two markers."""

_OVERLAP_TOKENS = 32


def open_session(path: Path, threads: int = 1) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


class TokenNetwork:
    """A network with one row of every input and output for each token.

    Each sentence is run alone. That needs no padding, and int8 scales, which are
    found anew in every run, cannot then depend on any other text.
    """

    def __init__(self, path: Path, threads: int = 1) -> None:
        self._session = open_session(path, threads)
        self._outputs = [output.name for output in self._session.get_outputs()]

    def run(self, inputs: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[np.float32]]:
        """Inputs begin and end with a marker row (`[CLS]`, `[SEP]`), and so do outputs. Long inputs are windowed."""
        length = len(inputs["ids"])
        if length <= WINDOW_TOKENS + 2:
            return self._run_window(inputs)
        pieces = []
        step = WINDOW_TOKENS - 2 * _OVERLAP_TOKENS
        for start in range(0, length, step):
            first = max(start - _OVERLAP_TOKENS, 1)
            rows = np.r_[0, first : min(first + WINDOW_TOKENS, length - 1), length - 1]
            kept = (start <= rows) & (rows < start + step)
            outputs = self._run_window({name: values[rows] for name, values in inputs.items()})
            pieces.append({name: values[kept] for name, values in outputs.items()})
        return {name: np.concatenate([piece[name] for piece in pieces]) for name in self._outputs}

    def _run_window(self, inputs: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[np.float32]]:
        outputs = self._session.run(self._outputs, {name: values[None] for name, values in inputs.items()})
        return {name: values[0] for name, values in zip(self._outputs, outputs, strict=True)}
