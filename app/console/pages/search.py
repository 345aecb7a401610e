"""The belief map: a search as it happens or as it went, with the reasons for each decision."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from app.console import navigation, search_offer, search_steering, session
from app.console.acting import act, show_refusal
from app.console.layout import heading, nothing_yet, split, when
from app.console.text import plain
from app.console.views import reasoning
from app.console.views.belief_map import belief_map
from app.console.views.chart import chart
from backend.messages.belief import Belief
from backend.messages.search import Search, SearchRequest
from backend.service import runs, searches, steering
from backend.service.core import Service

LIVE_SECONDS, STARTING_SECONDS = 0.7, 0.2
NEW = "new"


def page() -> None:
    service = session.service()
    recent = searches.recent(service, session.scene_name())
    wanted = st.query_params.get("search")
    search = None if wanted == NEW else next((each for each in recent if each.id == wanted), next(iter(recent), None))
    _top(search, recent)
    if search is None and not session.may():
        nothing_yet("travel_explore", "No search to show", "When an operator approves one, it can be watched here.")
    elif search is None:
        with st.container(border=True, width=720):
            target = st.text_input("What should the robot look for?", placeholder="keys", max_chars=100)
            search_offer.form(service, SearchRequest(target))
    else:
        _search(service, search)


def _top(search: Search | None, recent: list[Search]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="top"):
        if search:
            heading(f"Search for the {search.request.target}", f"Approved by {search.approved_by}, {when(search.at)}")
        else:
            heading("Search", "For something that is not on the map. Only a find that you confirm becomes a fact.")
        if recent:
            with st.popover("Earlier searches", icon=":material/history:"):
                for each in recent:
                    label = plain(f"{when(each.at)} · {each.request.target} · {each.status}")
                    navigation.link("search", label, search=each.id)
        if search and not search.status.is_live and session.may():
            st.button("New search", icon=":material/add:", on_click=st.query_params.update, args=({"search": NEW},))


def _search(service: Service, search: Search) -> None:
    """A run of the whole page is never cut short for news, or a busy search would keep it from being drawn."""
    count, inline = searches.belief_count(service, search.id), iter([True])
    drawn = search, count, runs.get(service, search.id).wish
    _draw(service, search, count)

    @st.fragment(run_every=STARTING_SECONDS if search.simulated and not count else LIVE_SECONDS)
    def watch() -> None:
        now = (
            searches.get(service, search.id),
            searches.belief_count(service, search.id),
            runs.get(service, search.id).wish,
        )
        if not next(inline, False) and now != drawn:
            st.rerun()

    if search.status.is_live:
        watch()


def _draw(service: Service, search: Search, count: int) -> None:
    show_refusal()
    left, right = split(3, 2, key="search")
    with left:
        place = st.container()
        number = _scrubber(search, count)
    belief = searches.belief(service, search.id, number) if count else None
    with right:
        search_steering.panel(service, search, belief)
        if belief:
            _inspector(service, search, belief, number)
    if belief is None:
        place.info(
            "The robot has reported nothing." + " Waiting for it." * search.status.is_live, icon=":material/radar:"
        )
        return
    with place:
        figure, pick = belief_map(belief, st.session_state.get(f"object-{search.id}")), partial(_pick, search.id)
        chart(figure, key="belief-map", label="Belief map", height="clamp(24rem, 100dvh - 17rem, 42rem)", on_pick=pick)
    _reasons(search, belief)


def _pick(search: str, picked: str) -> None:
    st.session_state[f"object-{search}"] = int(picked)


def _scrubber(search: Search, count: int) -> int:
    """It follows the robot until it is dragged back."""
    held, slider = f"held-{search.id}", f"moment-{search.id}"
    if count < 2:
        return count

    def hold() -> None:
        st.session_state[held] = st.session_state[slider] if st.session_state[slider] < count else None

    number: int = st.session_state.get(held) or count
    st.session_state[slider] = number
    with st.container(horizontal=True, vertical_alignment="center"):
        st.slider("Moment of the search", 1, count, key=slider, on_change=hold, label_visibility="collapsed")
        label, following = "Live" if search.status.is_live else "End", not st.session_state.get(held)
        follow = partial(st.session_state.update, {held: None})
        st.button(label, "follow", on_click=follow, icon=":material/skip_next:", disabled=following)
    return number


def _inspector(service: Service, search: Search, belief: Belief, number: int) -> None:
    objects, key = {each.id: each for each in belief.objects}, f"object-{search.id}"
    picked = st.session_state.get(key)
    st.session_state["listed-object"] = picked if picked in objects else None
    with st.container(border=True, key="search-object", gap="xsmall"):
        st.selectbox(
            "Object",
            objects,
            format_func=lambda identifier: reasoning.object_name(belief, objects[identifier]),
            key="listed-object",
            placeholder="Click one on the map",
            on_change=lambda: st.session_state.update({key: st.session_state["listed-object"]}),
        )
        if picked is None or picked not in objects:
            return
        reasoning.distribution(objects[picked])
        if search.status.is_live and session.may():
            correct = act(lambda: steering.correct(service, search.id, picked, st.session_state["label"], number))
            with st.form("correcting", clear_on_submit=True, border=False), st.container(horizontal=True):
                st.text_input("Label", key="label", placeholder="It is really a…", label_visibility="collapsed")
                st.form_submit_button("Correct", icon=":material/edit:", on_click=correct)


def _reasons(search: Search, belief: Belief) -> None:
    views: dict[str, Callable[[Belief], None]] = {
        "Stop decision": partial(reasoning.stop_decision, target=search.request.target),
        "Landmarks": reasoning.landmarks,
        "Sampled worlds": reasoning.worlds,
        "Rooms": reasoning.rooms,
    }
    for tab, view in zip(st.tabs(list(views), key="reasons", on_change="rerun"), views.values(), strict=True):
        if tab.open:
            with tab:
                view(belief)
