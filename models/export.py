"""PyTorch networks to int8 ONNX."""

import logging
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from models.batches import Example
from models.training import Network


def export_onnx(module: nn.Module, inputs: Mapping[str, Tensor], outputs: Sequence[str], path: Path) -> None:
    """Traces `module(*inputs)`. Each input is (batch, tokens), and both may have any size."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        exact = Path(folder, "float.onnx")
        torch.onnx.export(
            module.cpu().eval(),
            tuple(inputs.values()),
            exact,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: {0: "batch", 1: "tokens"} for name in inputs},
            opset_version=17,
            # The newer exporter fixes an LSTM's length.
            dynamo=False,
        )
        logging.disable(logging.WARNING)
        try:
            quantize_dynamic(
                exact,
                path,
                op_types_to_quantize=["MatMul", "Gather", "LSTM"],
                weight_type=QuantType.QInt8,
                per_channel=True,
                # Processors with AVX2 alone overflow on full 8-bit weights.
                reduce_range=True,
            )
        finally:
            logging.disable(logging.NOTSET)


class _Unpadded(nn.Module):
    """A network as `extractors.runtime.TokenNetwork` calls it: one sentence, so no mask."""

    def __init__(self, network: Network, inputs: Sequence[str]) -> None:
        super().__init__()
        self.network, self.inputs = network, inputs

    def forward(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.network.predict(dict(zip(self.inputs, tensors, strict=True))).values())


def export_token_network(network: Network, inputs: Example, path: Path) -> None:
    """`inputs` is any one sentence's."""
    batch = {name: torch.as_tensor(np.array([values])) for name, values in inputs.items()}
    export_onnx(_Unpadded(network, list(batch)), batch, list(network.cpu().predict(batch)), path)
