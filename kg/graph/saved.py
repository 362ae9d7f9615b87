"""The saved queries: the .cypher files, and what their comments declare.

// The first line is the question.
// $name (kind) What it is for.          Also `(kind, required)` and `(kind, default 5)`.
// include papers                        Stands for the lines of parts/papers.cypher.
MATCH ...  // if $a $b                   Kept only if one of them is given; `unless` is the opposite.
// include pairs  // if $a               The same for all the lines of a part.

Leaving lines out gives each choice of filters a plan of its own, which `$a IS NULL OR ...` would not.
"""

import difflib
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from kg.errors import UsageError
from kg.graph.parameters import typed
from kg.graph.schema import cypher_directory

if TYPE_CHECKING:
    from kg.graph.store import Store

_DECLARATION = re.compile(r"// \$(\w+) \((\w+)(?:, (required)|, default (\w+))?\) (.+)")
_INCLUSION = re.compile(r"( *)// include ([\w-]+)(.*)")
_CONDITION = re.compile(r" +// (if|unless)((?: \$\w+)+)")


class Parameter(Struct, frozen=True):
    name: str
    kind: str
    """text, integer, count, number, date, hazard, place, event or method."""
    required: bool
    default: str | None
    description: str


class SavedQuery(Struct, frozen=True):
    name: str
    question: str
    parameters: tuple[Parameter, ...]
    lines: tuple[str, ...]

    def bind(self, store: "Store", given: Mapping[str, object]) -> tuple[str, dict[str, Any]]:
        """The Cypher and parameters for `Store.query`. Names become ids; None and empty text mean not given."""
        names = [parameter.name for parameter in self.parameters]
        if unknown := sorted(given.keys() - names):
            raise UsageError(f"{self.name} has no parameter {unknown[0]!r}; it takes {', '.join(names)}")
        values: dict[str, Any] = dict.fromkeys(names)
        for parameter in self.parameters:
            value = given.get(parameter.name)
            if text := ("" if value is None else str(value).strip()) or parameter.default:
                values[parameter.name] = typed(store, parameter.name, parameter.kind, text)
            elif parameter.required:
                raise UsageError(f"{self.name} needs --param {parameter.name}=...")
        return "\n".join(self._lines_for(values)), values

    def _lines_for(self, values: Mapping[str, Any]) -> Iterator[str]:
        for line in self.lines:
            if all(
                any(values[name[1:]] is not None for name in names.split()) == (word == "if")
                for word, names in _CONDITION.findall(line)
            ):
                yield _CONDITION.sub("", line)


@cache
def saved_queries() -> Mapping[str, SavedQuery]:
    """By name, in alphabetical order."""
    return {
        file.stem: read_query(file) for file in sorted(cypher_directory().glob("*.cypher"), key=lambda file: file.stem)
    }


def saved_query(name: str) -> SavedQuery:
    queries = saved_queries()
    if found := queries.get(name.removesuffix(".cypher").removeprefix("cypher/")):
        return found
    nearest = difflib.get_close_matches(name, queries, n=1, cutoff=0.5)
    hint = f"did you mean {nearest[0]}?" if nearest else "`kg query` lists them"
    raise UsageError(f"There is no saved query {name!r}; {hint}")


def read_query(file: Path) -> SavedQuery:
    question = file.read_text(encoding="utf-8").partition("\n")[0].removeprefix("// ")
    parameters, lines = {}, []
    for line in _lines(file):
        if declared := _DECLARATION.fullmatch(line.strip()):
            name, kind, required, default, description = declared.groups()
            parameters[name] = Parameter(name, kind, bool(required), default, description)
        else:
            lines.append(line)
    return SavedQuery(file.stem, question, tuple(parameters.values()), tuple(lines))


def _lines(file: Path) -> Iterator[str]:
    for line in file.read_text(encoding="utf-8").splitlines()[1:]:
        if inclusion := _INCLUSION.fullmatch(line):
            indent, name, condition = inclusion.groups()
            yield from (indent + part + condition for part in _lines(cypher_directory() / "parts" / f"{name}.cypher"))
        else:
            yield line
