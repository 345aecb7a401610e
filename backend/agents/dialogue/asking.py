"""Putting a choice to the operator, by what tells the candidates apart."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence

from backend.agents.shared import Option, Point
from backend.language.wording import counted, listed, number
from backend.messages.request import Description
from backend.messages.scene import Scene
from backend.world.naming import Names
from backend.world.nouns import singular
from backend.world.prose import capitalised

MOST_OPTIONS = 6
MOST_UNSEEN = 6  # things that "you choose" may take in at once
_FEW_ENOUGH_TO_PLACE = 40


def which(slot: Description, candidates: Sequence[str], scene: Scene, names: Names) -> Point:
    """With few candidates, each is an option. With many, the options are the values of the most telling feature."""
    noun = _noun(slot, candidates, scene) or "one"
    if len(candidates) == 1:
        options = [Option(capitalised(names.full(candidates[0])), (candidates[0],))]
        text = f"By “{slot.words}”, do you mean {names.full(candidates[0])}?"
    elif len(candidates) <= MOST_OPTIONS or not (split := _best_split(candidates, scene, names)):
        options = [Option(capitalised(names.full(id)), (id,)) for id in candidates[: 2 * MOST_OPTIONS]]
        text = f"Which {noun} do you mean: {listed([names.full(id) for id in candidates], 'or', 2 * MOST_OPTIONS)}?"
    else:
        question, groups = split
        options = [Option(capitalised(value), tuple(ids)) for value, ids in groups.items()][: 2 * MOST_OPTIONS]
        values = listed([f"{value} ({len(ids)})" for value, ids in groups.items()], "or", 2 * MOST_OPTIONS)
        text = f"{capitalised(number(len(candidates)))} things fit “{slot.words or noun}”. {question}: {values}?"
    return Point(text, slot, tuple(options), tuple(candidates), tuple(candidates[: slot.count or 1]))


def which_group(slot: Description, groups: dict[str, list[str]], names: Names, scene: Scene, all_too: bool) -> Point:
    """For a plural that is found in several places."""
    everything = tuple(id for ids in groups.values() for id in ids)
    noun = _noun(slot, everything, scene) or "thing"
    labels = {
        where: f"the {counted(len(ids), noun).removeprefix('one ')} {_at(where, scene, names)}"
        for where, ids in groups.items()
    }
    options = [Option(capitalised(labels[where]), tuple(ids)) for where, ids in groups.items()][:MOST_OPTIONS]
    text = f"Which do you mean by “{slot.words}”: {listed([*labels.values()], 'or', MOST_OPTIONS)}, or all of them?"
    every = Option(f"All {len(everything)} of them", everything)
    default = everything if all_too else options[0].ids
    return Point(text, slot, (*options, every), everything, default if slot.noun or len(default) <= MOST_UNSEEN else ())


def where_to(slot: Description, question: str, suggested: Sequence[str], names: Names) -> Point:
    options = tuple(Option(capitalised(names.full(id)), (id,)) for id in dict.fromkeys(suggested))
    return Point(question, slot, options[:MOST_OPTIONS], default=tuple(suggested[:1]))


def _at(where: str, scene: Scene, names: Names) -> str:
    return f"{'in' if where in scene.spaces else 'at'} {names.full(where)}"


def _noun(slot: Description, candidates: Sequence[str], scene: Scene) -> str:
    kinds = {it.category if (it := scene.things.get(id) or scene.spaces.get(id)) else "" for id in candidates}
    return (kinds.pop() if len(kinds) == 1 else "") or singular(slot.noun)


def _best_split(candidates: Sequence[str], scene: Scene, names: Names) -> tuple[str, dict[str, list[str]]] | None:
    """The feature whose answer leaves the least doubt, among those with few enough values to read."""
    things = scene.things
    features: dict[str, Callable[[str], str]] = {
        "Which room is it in": lambda id: f"in {names.of(scene.place_of(id))}" if id in things else "",
        "Where is it": lambda id: names.where(id) if id in things else "",
        "Which floor is it on": lambda id: f"on {names.of(scene.storey_of(id))}",
        "What kind is it": lambda id: it.category if (it := things.get(id) or scene.spaces.get(id)) else "",
        "What colour is it": lambda id: things[id].colour if id in things else "",
        "Whose is it": lambda id: f"{things[id].owner}'s" if id in things and things[id].owner else "",
    }
    splits = []
    for question, value_of in features.items():
        if question == "Where is it" and len(candidates) > _FEW_ENOUGH_TO_PLACE:
            continue
        groups: dict[str, list[str]] = defaultdict(list)
        for id in candidates:
            groups[value_of(id) or "none of these"].append(id)
        doubt = sum(len(ids) * math.log(len(ids)) for ids in groups.values()) / len(candidates)
        if len(groups) > 1:
            splits.append((doubt + 0.4 * max(len(groups) - MOST_OPTIONS, 0), question, dict(groups)))
    return min(splits, key=lambda split: split[0])[1:] if splits else None
