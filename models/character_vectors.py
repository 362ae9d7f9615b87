"""What the studies' baselines have in place of BERT: word2vec vectors, learnt from the text at hand."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import torch

from extractors.chinese import fold
from extractors.reports.characters import Characters
from models.networks.word2vec import CharacterVectors, SkipGram
from models.recipes.job import Job
from models.training import Schedule, fit

_MARKERS = ("[PAD]", "[UNK]", "[CLS]", "[SEP]")
_LEAST_COUNT = 3
_WIDTH = 128
_EPOCHS = 3


def learn_vectors(job: Job, sentences: Iterable[str]) -> tuple[CharacterVectors, Characters]:
    texts = list(dict.fromkeys(sentences))
    common = [character for character, count in Counter(fold("".join(texts))).items() if count >= _LEAST_COUNT]
    characters = Characters([*_MARKERS, *common])
    examples = [{"ids": characters.encode(text)} for text in texts]
    counts = np.bincount(np.concatenate([example["ids"] for example in examples]), minlength=len(characters.vocabulary))
    network = SkipGram(torch.as_tensor(counts), _WIDTH)
    schedule = Schedule(learning_rate=1e-2, batch_tokens=4096, seed=job.seed)
    fit(network, [examples] * _EPOCHS, schedule, checkpoint=job.checkpoints / "word2vec")
    return CharacterVectors(network.vectors.weight.detach()), characters
