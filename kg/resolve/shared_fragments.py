"""Methods, places and hazards: the nodes that many documents share."""

from collections import Counter
from collections.abc import Mapping

from extractors.hazards import FLOOD_TYPES, HAZARDS
from extractors.papers.results import Method
from extractors.places.gazetteer import place
from kg.graph.parts import NodeKey
from kg.resolve.fragments import FLOOD, Fragment
from kg.workspace.database import decode


def shared_fragment(key: NodeKey, wordings: Mapping[bytes, int], method_names: Mapping[str, str]) -> Fragment:
    """`wordings` counts the fragments that need the node, by what they call it. With none, there is no node."""
    fragment = Fragment()
    if not wordings:
        return fragment
    if key.label == "Method":
        papers = {decode(wording, type=Method): count for wording, count in wordings.items()}
        _add_method(fragment, key.id, papers, method_names.get(key.id))
    elif key.label == "Place":
        found = place(key.id)
        fields = ("name", "name_en", "level", "lat", "lon")
        fragment.node(key.label, key.id, **{field: getattr(found, field) for field in fields})
        if found.parent:
            fragment.edge(key, "PART_OF", NodeKey("Place", found.parent))
    else:
        fragment.node(key.label, key.id, **(HAZARDS | FLOOD_TYPES)[key.id]._asdict())
        if key.id in FLOOD_TYPES:
            fragment.edge(key, "KIND_OF", FLOOD)
    return fragment


def _add_method(fragment: Fragment, id: str, papers: Mapping[Method, int], given_name: str | None) -> None:
    """The lexicon's word counts first, then that of most papers; what was merged in only adds aliases."""
    own = [wording for wording in papers if wording.id == id] or list(papers)
    voters = [wording for wording in own if wording.family] or own

    def elected(field: str) -> str | None:
        votes = Counter[str | None]()
        for wording in voters:
            votes[getattr(wording, field)] += papers[wording]
        return min(votes, key=lambda value: (-votes[value], value))

    name = given_name or elected("name")
    aliases = {alias for wording in papers for alias in (wording.name, *wording.aliases) if alias != name}
    fragment.node("Method", id, name=name, kind=elected("kind"), family=elected("family"), aliases=sorted(aliases))
