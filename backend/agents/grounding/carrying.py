"""Errands that lift things: moving, holding, swapping and clearing away."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from backend.agents.describing import has_a_destination, is_each, is_unsaid, locations
from backend.agents.dialogue import asking
from backend.agents.dialogue.objections import Objection
from backend.agents.grounding.agenda import Agenda, Errand
from backend.agents.grounding.destinations import Destinations
from backend.agents.intent.intents import assembly
from backend.agents.lookup import abilities
from backend.agents.lookup.abilities import Spot
from backend.agents.reference.needs import Need, to_lift
from backend.agents.shared import Option, Point, Role
from backend.language.wording import listed
from backend.messages.request import Act, Description, Limit, Link, Quantity, Relation, Restriction, Sort, Task
from backend.messages.scene import Placement

_WITH_ITS_LOAD = re.compile(r"\bwith (?:everything|all|what|whatever|its contents|the things)\b", re.IGNORECASE)
_INSIDE = re.compile(r"\b(?:inside|(?:in|on) (?:it|there|top))\b", re.IGNORECASE)
# Descriptions are told apart by position, so each share gets positions that no words have.
_SHARE_STRIDE = 1000  # from one share's theme to the next
_SHARE_PLACES = -5000  # their places count down from here


def _goes_on_as_it_is(task: Task) -> bool:
    """Unlike "take it out"."""
    is_named = task.target is not None and bool(task.target.other.noun or task.target.other.level)
    is_pointed_at = bool(task.verb) and task.theme is not None and not task.theme.same
    return is_named and is_pointed_at and " out" not in task.words


class Carrying:
    def __init__(self, agenda: Agenda, destinations: Destinations) -> None:
        self._agenda, self._settler, self._destinations = agenda, agenda.settler, destinations
        self._survey, self._scene = agenda.survey, agenda.survey.scene
        self._lift = to_lift(self._scene)

    def move(self, task: Task, theme: Description, *, is_a_share: bool = False) -> Iterator[Errand]:
        self._offer_assembly(task)
        if task.verb in ("set", "lay") and theme.noun.endswith("table") and not has_a_destination(task):
            raise Objection(
                Point(f"What shall I put on {theme.words}? Say, for instance, “put two plates on it”."), doubtful=True
            )
        if shares := self._shares(task, theme):
            for share in shares:
                yield from self.move(share, share.theme or theme, is_a_share=True)
            return
        meant, need = self._agenda.meant(theme), self._lift._replace(fresh=is_a_share, carries=_goes_on_as_it_is(task))
        scene, spots = self._scene, self._destinations.foreseen(task, theme, meant)
        goal = spots[0].holder if len({spot.holder for spot in spots}) == 1 else ""
        if goal:
            need = need._replace(useful=lambda id: id != goal and not abilities.is_at(scene, id, spots[0]), onward=goal)
        if task.stays and goal and meant.count:  # "make sure there are four chairs in the hall"
            there = [id for id in self._settler.matches(meant) if not need.useful(id)][: meant.count]
            yield from self._sent(task, there) if there else ()
            if len(there) == meant.count:
                return
            meant = replace(meant, count=meant.count - len(there), quantity=Quantity.ANY)
        themes = self._settler.settle(theme, need, meant)
        yield from self._left_behind(task, themes)
        unmoved = {goal, *self._riders(task, themes)}
        yield from self._sent(task, [id for id in themes if id not in unmoved] or themes)
        yield from self._kept_on_top(task, theme, themes)

    def _kept_on_top(self, task: Task, theme: Description, themes: list[str]) -> Iterator[Errand]:
        """What lies on a tray must come off before the tray is lifted. If it was spoken of, it is put back on."""
        things = self._scene.things
        loads = (r.other for r in theme.relations if r.link == Link.WITH and not (r.negated or r.other.pronoun))
        named = {*self._riders(task, themes), *(id for load in loads for id in self._survey.matcher.find(load))}
        for tray in (id for id in themes if abilities.is_loose(things[id])):
            on_top = [id for id in self._scene.children(tray) if things[id].placement == Placement.ON_TOP]
            wanted = on_top if _WITH_ITS_LOAD.search(task.words) else [id for id in on_top if id in named]
            yield from (Errand(task, id, (Spot.of(things[id]),)) for id in wanted if not self._agenda.sent_to([id]))

    def hold(self, task: Task, theme: Description) -> Iterator[Errand]:
        is_search, goal = task.verb == "find", self._next_spot(task)
        need = Need() if is_search and not goal else self._lift
        if goal:
            need = need._replace(useful=lambda id: not abilities.is_at(self._scene, id, goal))
        themes = self._agenda.themes(theme, need)
        if not is_search:
            yield from (Errand(task, id) for id in themes)

    def swap(self, task: Task, theme: Description) -> Iterator[Errand]:
        ones = self._agenda.themes(theme if task.target else replace(theme, count=2), self._lift)
        if task.target:
            others = self._settler.settle(task.target.other, self._lift._replace(useful=lambda id: id not in ones))
        else:
            ones, others = ones[:1], ones[1:]
        if not others or (set(ones) & set(others) and not self._settler.chooser.points):
            raise Objection(Point("I cannot swap a thing with itself. Which two things do you mean?"), doubtful=True)
        is_half_done = self._agenda.sent_to(ones)  # "take it away, then replace it with..."
        halves = [(others, ones)] if is_half_done else [(ones, others), (others, ones)]
        for these, those in halves:
            spot = Spot.of(self._scene.things[those[0]])
            self._destinations.require_fit(theme, these, [spot])
            yield from (Errand(replace(task, act=Act.MOVE), id, (spot,)) for id in these)

    def clear(self, task: Task, theme: Description) -> Iterator[Errand]:
        move = replace(task, act=Act.MOVE, back=True)
        if is_unsaid(theme) and not theme.pronoun and not theme.parts:
            raise Objection(self._which_room(task, theme), doubtful=True)
        if self._names_the_clutter(task, theme):
            yield from self.move(move, theme)
            return
        holders = self._agenda.themes(
            theme,
            Need(
                Role.HOLDER, useful=lambda id: bool(self._clutter(id, task)), everywhere=theme.quantity == Quantity.ALL
            ),
        )
        if things := self._to_clear(task, theme, holders):
            yield from self._sent(move, things)
        else:
            where = listed([self._survey.names.of(holder) for holder in holders])
            self._settler.notes.append(f"There is nothing to clear from {where}.")

    def _to_clear(self, task: Task, theme: Description, holders: list[str]) -> list[str]:
        """What the holders have, but for the exceptions. Later words may refer to either."""
        matcher, salience = self._survey.matcher, self._settler.salience
        held = [id for holder in holders for id in self._clutter(holder, task)]
        things = list(matcher.within(Description(excepting=theme.excepting), held))
        if things:
            salience.note(replace(theme, plural=True, quantity=Quantity.ALL), things, Role.THEME)
            for excepted in theme.excepting:
                salience.note(excepted, matcher.within(excepted, held), Role.EXCEPTED)
        return things

    def _shares(self, task: Task, theme: Description) -> list[Task]:
        """To "put a fork on each bed", or "on the bed and the desk", is one move for each place."""
        if (target := task.target) is None:
            return []
        is_any = theme.quantity == Quantity.ANY
        each = next((r for r in locations(theme) if r.other.quantity == Quantity.ALL and not r.other.plural), None)
        if each and (is_any or theme.count == 1):
            shares = [(share, target.other) for share in self._one_from_each(theme, each)]
        elif target.other.parts and not target.other.either:
            shares = [(replace(theme, at=end.at - 1), end) for end in target.other.parts] if is_any else []
        elif target.link != Link.NEAR and is_each(target.other) and (is_any or theme.count or theme.plural):
            shares = list(self._one_for_each(theme, target.other))
        else:
            return []
        return [replace(task, theme=share, target=replace(target, other=place)) for share, place in shares]

    def _one_from_each(self, theme: Description, each: Relation) -> Iterator[Description]:
        """As in "a mug from each bedroom", of those that have one."""
        for index, id in enumerate(self._settler.matches(each.other), 1):
            there = replace(each, other=Description(each.other.words, ids=(id,)))
            relations = tuple(there if relation is each else relation for relation in theme.relations)
            if self._survey.matcher.find(
                share := replace(theme, at=theme.at - _SHARE_STRIDE * index, relations=relations)
            ):
                yield share

    def _one_for_each(self, theme: Description, each: Description) -> Iterator[tuple[Description, Description]]:
        places = self._settler.matches(each, Need(Role.HOLDER))
        if theme.quantity in (Quantity.THE, Quantity.ALL):  # "put the two chairs in different bedrooms"
            theme = replace(theme, quantity=Quantity.ANY, plural=False, count=1)
            places = places[: len(self._settler.matches(theme))]
        for index, id in enumerate(places):
            share = replace(theme, at=theme.at - _SHARE_STRIDE * (index + 1))
            yield share, Description(each.words, _SHARE_PLACES - index, ids=(id,))

    def _sent(self, task: Task, themes: list[str]) -> Iterator[Errand]:
        return (Errand(task, id, spots) for id, spots in self._destinations.of(task, themes))

    def _left_behind(self, task: Task, themes: list[str]) -> Iterator[Errand]:
        """To take "the tray without the teapot" is first to set the teapot down where the tray was."""
        left = (r for r in self._agenda.request.all(Restriction) if r.limit == Limit.LEAVE and r.implied and not r.when)
        ids = [
            id
            for r in left
            if r.subject and r.subject.noun and not _INSIDE.search(r.words)
            for id in self._settler.matches(r.subject)
        ]
        for id in (id for id in ids if id in self._scene.things and id not in themes):
            if (holder := self._scene.things[id].parent) in themes:
                yield Errand(replace(task, stage=task.stage - 1), id, (Spot.of(self._scene.things[holder]),))

    def _riders(self, task: Task, themes: list[str]) -> set[str]:
        """Those that come along in or on another of the themes."""
        moves = (errand for errand in self._agenda.errands if errand.spots and errand.task.act == Act.MOVE)
        loaded = {errand.subject for errand in moves if errand.spots[0].holder in themes}
        aboard = (id for id in themes if any(holder.id in themes for holder in self._scene.holders(id)))
        stays_on = " on it" in task.words.lower()
        return loaded | {id for id in aboard if stays_on or self._scene.things[id].placement != Placement.ON_TOP}

    def _next_spot(self, task: Task) -> Spot | None:
        """Where the next task puts "it", if that is plain already."""
        move = self._agenda.following(task)
        if not (move and move.act == Act.MOVE and move.theme and move.theme.pronoun and move.target):
            return None
        goals = self._survey.matcher.best(move.target.other) if move.target.other.noun else []
        return abilities.spot(self._scene, move.target.link, goals[0]) if len(goals) == 1 else None

    def _offer_assembly(self, task: Task) -> None:
        if (steps := assembly(task, self._survey)) and (load := steps[0].theme) and task.theme:
            offer = Option(f"Put {load.words} in it first", request=self._agenda.request.replacing(task, *steps))
            text = f"Nothing fits “{task.theme.words}” as things are. Shall I put {load.words} in it first?"
            raise Objection(Point(text, options=(offer,), default=("",)), doubtful=True)

    def _names_the_clutter(self, task: Task, theme: Description) -> bool:
        """Whether it is "clear the plates" rather than "clear the table"."""
        is_whatever = theme.sort == Sort.THING and not theme.noun and not theme.ids
        if is_whatever or any(relation.link == Link.FROM for relation in theme.relations):
            return True
        scene, ids = self._scene, self._settler.matches(theme)
        is_to_be_emptied = task.verb in abilities.EMPTYING and any(map(scene.children, ids))
        are_loose = all(id in scene.things and abilities.is_loose(scene.things[id]) for id in ids)
        return bool(ids) and are_loose and not is_to_be_emptied

    def _clutter(self, holder: str, task: Task) -> list[str]:
        spared = self._settler.chooser.spared
        return [id for id in abilities.clutter(self._scene, holder, task.verb) if id not in spared]

    def _which_room(self, task: Task, slot: Description) -> Point:
        rooms = sorted(self._scene.spaces, key=lambda room: -len(self._clutter(room, task)))
        point = asking.where_to(slot, f"Which room shall I {task.verb or 'tidy'}?", rooms, self._survey.names)
        return replace(point, default=())
