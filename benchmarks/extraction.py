"""Times the whole `kg extract` process against BERT-base's encoder alone, on the same text and cores.

    python -m benchmarks.extraction reports.jsonl

The baseline is timed on a random sample of the sentences, in length-sorted batches. Needs the `[train]` extra.
"""

import json
import random
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
import typer
from loky import cpu_count
from torch import Tensor

from benchmarks.meter import kg
from extractors.runtime import open_session
from models.batches import Example, collate, group_by_length
from models.export import export_onnx
from models.networks.pretrained import PretrainedEncoder

BASELINES = {"report": "google-bert/bert-base-chinese", "paper": "google-bert/bert-base-uncased"}
_BATCH_TOKENS = 1024


def time_extraction(paths: Sequence[Path]) -> tuple[float, str, list[str]]:
    """Seconds, the kind of the documents, and all their sentences."""
    began = time.perf_counter()
    printed = kg("extract", *paths)
    seconds = time.perf_counter() - began
    documents = [json.loads(line) for line in printed.splitlines()]
    return seconds, documents[0]["kind"], [s["text"] for document in documents for s in document["sentences"]]


def time_baselines(name: str, sentences: Sequence[str]) -> dict[str, float]:
    """Seconds in PyTorch fp32, and in ONNX Runtime int8."""
    torch.set_num_threads(cpu_count())  # As many as `kg extract` has processes, whatever OMP_NUM_THREADS says.
    encoder = PretrainedEncoder(name).eval()
    examples: list[Example] = [
        {"ids": np.array(ids)} for ids in encoder.tokenizer(sentences, truncation=True).input_ids
    ]
    groups = group_by_length(examples, _BATCH_TOKENS)
    batches = [collate([examples[index] for index in group], torch.device("cpu")) for group in groups]

    def seconds(run: Callable[[Tensor, Tensor], object]) -> float:
        run(batches[0]["ids"], batches[0]["mask"])
        began = time.perf_counter()
        for batch in batches:
            run(batch["ids"], batch["mask"])
        return time.perf_counter() - began

    with tempfile.TemporaryDirectory() as folder:
        export_onnx(encoder, batches[0], ["states"], Path(folder, "bert.onnx"))
        session = open_session(Path(folder, "bert.onnx"), torch.get_num_threads())
    int8 = seconds(lambda ids, mask: session.run(None, {"ids": ids.numpy(), "mask": mask.numpy()}))
    encoder.bert.set_attn_implementation("sdpa")
    with torch.inference_mode():
        return {"fp32": seconds(encoder), "int8": int8}


def main(paths: list[Path], sample_size: int = 300) -> None:
    seconds, kind, sentences = time_extraction(paths)
    sample = random.Random(0).sample(sentences, min(sample_size, len(sentences)))
    rate = sum(map(len, sentences)) / seconds
    print(f"kg extract: {seconds:.1f} s, {rate:,.0f} characters a second")
    for name, baseline_seconds in time_baselines(BASELINES[kind], sample).items():
        baseline = sum(map(len, sample)) / baseline_seconds
        print(f"BERT-base {name}: {baseline:,.0f} characters a second; kg extract is {rate / baseline:.1f}x that")


if __name__ == "__main__":
    typer.run(main)
