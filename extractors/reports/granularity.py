"""How finely a dependency tree is cut into chunks. The command line imports this, so it imports next to nothing."""

from typing import Literal

Granularity = Literal["coarse", "medium", "fine"]

DEPTHS: dict[Granularity, int] = {"coarse": 1, "medium": 2, "fine": 3}
"""How many arcs below the head of its clause a subtree is kept whole."""

DEFAULT_GRANULARITY: Granularity = "medium"
"""What a model that was trained on all of them tags with."""
