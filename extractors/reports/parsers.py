"""Dependency parsers behind one interface: text in, words with offsets and heads out.

LTP and spaCy are optional and slow to import, so each is imported only when it is asked for.
"""

import io
import re
import unicodedata
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

from extractors.chinese import fold

# LTP drops whatever follows 512 tokens, and its time is cubic in their number. Pieces end at a clause if they can.
_PIECE = re.compile(r".{1,250}\Z|.{1,249}[，。；！？]|.{250}", re.DOTALL)
_LTP_TASKS = ["cws", "dep"]


class ParserError(Exception):
    """A parser that cannot be loaded. The message names the cause and, where there is one, the fix."""


class Word(NamedTuple):
    start: int
    end: int
    head: int | None
    """The index of the word that this one depends on. A root has none."""


class Parser:
    def __init__(self, name: str) -> None:
        """`name` is `ltp:MODEL` or `spacy:MODEL`, where the model is a published name or a folder."""
        library, _, model = name.partition(":")
        if library not in _LOADERS or not model:
            raise ParserError(f"there is no parser {name}; give ltp:MODEL or spacy:MODEL, such as ltp:LTP/small")
        if Path(model).is_dir():
            model = str(Path(model).resolve())
        self.name = f"{library}:{model}"
        """Loads the same parser from any working directory."""
        try:
            self._parse_piece = _LOADERS[library](model)
        except ModuleNotFoundError as error:
            fix = f"in a clone of hazardgraph, run pip install '.[{library}]'"
            raise ParserError(f"the parser {name} needs {error.name}, which is not installed; {fix}") from error
        except Exception as error:  # A wrong folder fails in as many ways as these libraries read files.
            cause = str(error).strip().partition("\n")[0]
            raise ParserError(f"cannot load the parser {name}: {cause}") from error

    def parse(self, text: str) -> list[Word]:
        """The words in order. Long text is parsed in pieces, so there may be several roots."""
        words: list[Word] = []
        for piece in _PIECE.finditer(_as_in_treebanks(text)):
            offset, first = piece.start(), len(words)
            for start, end, head in self._parse_piece(piece.group()):
                words.append(Word(offset + start, offset + end, None if head is None else first + head))
        return words


def _as_in_treebanks(text: str) -> str:
    """Folded, but for punctuation: parsers learn from simplified script with full-width commas."""
    pairs = zip(text, fold(text), strict=True)
    return "".join(typed if unicodedata.category(typed)[0] == "P" else folded for typed, folded in pairs)


def _load_ltp(model: str) -> Callable[[str], list[Word]]:
    import ltp
    from huggingface_hub import snapshot_download

    # LTP's own download passes arguments that huggingface_hub no longer takes.
    folder = Path(model if Path(model).is_dir() else snapshot_download(model))
    if not (folder / "config.json").is_file():
        raise FileNotFoundError("its folder has no config.json")
    with redirect_stdout(io.StringIO()):  # LTP prints a notice, which would land among a command's results.
        network = ltp.LTP(str(folder))
    if not network.supported_tasks.issuperset(_LTP_TASKS):
        raise ValueError("this model does not parse dependencies")
    # Transformers 5 removed this method. Calling the tokenizer does the same.
    network.tokenizer.batch_encode_plus = network.tokenizer.__call__

    def parse(text: str) -> list[Word]:
        if not network.tokenizer.tokenize(text):  # LTP fails on blank text.
            return []
        parsed = network.pipeline(text, tasks=_LTP_TASKS)
        words, end = [], 0
        for spelling, head in zip(parsed.cws, parsed.dep["head"], strict=True):
            start = text.index(spelling, end)
            end = start + len(spelling.rstrip())
            words.append(Word(start, end, head - 1 if head else None))
        return words

    return parse


def _load_spacy(model: str) -> Callable[[str], list[Word]]:
    import spacy

    pipeline = spacy.load(model, exclude=["ner"])
    if not any("token.head" in pipeline.get_pipe_meta(name).assigns for name in pipeline.pipe_names):
        raise ValueError("this pipeline does not parse dependencies")

    def parse(text: str) -> list[Word]:
        return [
            Word(token.idx, token.idx + len(token), None if token.head == token else token.head.i)
            for token in pipeline(text)
        ]

    return parse


_LOADERS = {"ltp": _load_ltp, "spacy": _load_spacy}
