"""The form that approves a search, and its place in the chat under a reply that misses something."""

import random

import streamlit as st
from msgspec.structs import replace

from app.console import navigation, session
from app.console.layout import refusals
from app.console.text import plain
from backend.messages.records import Turn
from backend.messages.scene import Scene
from backend.messages.search import MAX_MINUTES, SearchRequest, Simulation
from backend.service import robots, searches
from backend.service.core import Service
from backend.world.naming import Names
from backend.world.prose import capitalised, listed
from backend.world.taxonomy import taxonomy

_ANYWHERE, _NOWHERE = "Anywhere in the rooms searched", "Nowhere: it is not there"


def under_reply(service: Service, turn: Turn, latest: bool) -> None:
    if not (turn.reply and (missing := turn.reply.missing) and latest):
        return
    begun = [s for s in searches.recent(service, session.scene_name(), turn.conversation, limit=1) if s.at > turn.at]
    if not (begun or session.may()):
        return
    with st.container(border=True, key="search-offer", gap="xsmall"):
        for search in begun:
            st.markdown(plain(search.summary or f"The robot is searching for the {search.request.target}."))
            navigation.link("search", "Open the belief map", search=search.id)
        if session.may() and not any(search.status.is_live for search in begun):
            request = searches.request_for(missing, turn.operator)
            st.markdown(f":material/travel_explore: **{plain(f'Search for the {request.target}?')}**")
            form(service, request, turn.conversation)


def form(service: Service, request: SearchRequest, conversation: str | None = None) -> None:
    opened = session.opened_scene()
    scene, names, key = opened.scene, Names(opened.scene), f"{opened.name}-{conversation}"
    summary, options = st.container(), st.expander("Rooms, time and robot")
    robot = options.selectbox("Robot", [r.name for r in robots.robots_of(service, opened.name)], key=f"robot-{key}")
    offer = searches.offer(service, opened.name, robot)
    with options:
        spaces = st.multiselect(
            "Rooms", offer.scope.reachable, format_func=names.short, placeholder="All within reach", key=f"rooms-{key}"
        )
        minutes = st.number_input("Time limit in minutes", 1, MAX_MINUTES, round(request.minutes), key=f"minutes-{key}")
        request = replace(request, spaces=tuple(spaces) or offer.scope.reachable, minutes=minutes, robot=robot)
        request = replace(request, lost=_lost(scene, names, request.target, key), settings=_settings(key))
        if not offer.robot.is_real:
            request = replace(request, simulation=_simulation(request.spaces, names, key))
    summary.caption(plain(_summary(request, offer, names)))
    if st.button("Approve the search", f"approve-{key}", type="primary", icon=":material/check:"):
        from backend.service.searching import approve  # the chat should not wait for SciPy

        with refusals():
            navigation.go("search", search=approve(service, opened.name, request, conversation).id)


def _lost(scene: Scene, names: Names, target: str, key: str) -> str | None:
    categories = taxonomy().match(target, scene.by_category, room=False)
    known = [id for category in categories for id in scene.by_category[category] if scene.things[id].is_movable]
    if not known:
        return None
    advice = "Choose one if it is not where the map says: a find then moves it. Otherwise a find is a new object."
    return st.selectbox("One that is on the map", known, None, names.full, f"lost-{key}", advice, placeholder="No")


def _settings(key: str) -> tuple[str, ...]:
    advice = "`forethought search --parameters` lists them."
    return tuple(st.text_input("Parameters", key=f"set-{key}", placeholder="worlds=5 stop=1", help=advice).split())


def _simulation(spaces: tuple[str, ...], names: Names, key: str) -> Simulation:
    places = {_ANYWHERE: _ANYWHERE, **{space: capitalised(names.short(space)) for space in spaces}, _NOWHERE: _NOWHERE}
    place = st.selectbox("Where the simulator hides it", places, format_func=places.__getitem__, key=f"hide-{key}")
    st.session_state.setdefault(f"seed-{key}", random.randrange(1000))
    left, right = st.columns(2)
    speed = left.number_input("Times as fast as life", 1, 1000, round(Simulation().speed), key=f"speed-{key}")
    seed = right.number_input("Seed", 0, 1 << 30, key=f"seed-{key}")
    return Simulation(place if place in spaces else None, place == _NOWHERE, speed=speed, seed=seed)


def _summary(request: SearchRequest, offer: searches.Offer, names: Names) -> str:
    rooms = listed(map(names.of, request.spaces), most=6)
    sentences = [f"The robot will look round {rooms}, for up to {request.minutes:g} min."]
    if offer.scope.shut:
        sentences.append(f"It opens nothing, so it cannot get to {listed(map(names.of, offer.scope.shut), most=4)}.")
    if offer.scope.no_go:
        sentences.append(f"A rule keeps it out of {listed(map(names.of, offer.scope.no_go), most=4)}.")
    if not offer.robot.is_real and not request.simulation.absent:
        sentences.append("The simulator hides one for it to find.")
    return " ".join(sentences)
