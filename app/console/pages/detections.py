"""The gallery: what the robot saw in a search, to be marked true or false many at a time."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from app.console import navigation, session
from app.console.acting import button
from app.console.layout import heading, nothing_yet, when
from app.console.text import plain
from backend.service import finds, gallery, searches
from backend.service.core import Service
from backend.service.gallery import Sighting
from backend.world.prose import capitalised, count

PAGE = 24
_VERDICTS = {"True": True, "False": False}


def page() -> None:
    service = session.service()
    heading("Detections", "Mark what the robot saw as true or false. Later searches weigh each find against these.")
    recent = {search.id: search for search in searches.recent(service, session.scene_name(), limit=50)}
    if not recent:
        with nothing_yet("photo_library", "No detections yet", "What the robot sees during a search is shown here."):
            if session.may():
                navigation.link("search", "Start a search")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        ids, linked = list(recent), st.query_params.get("search", "")
        search = st.selectbox(
            "Search",
            ids,
            ids.index(linked) if linked in ids else 0,
            lambda id: f"{ids.index(id) + 1}. {capitalised(recent[id].request.target)}, {when(recent[id].at)}",
        )
        seen = gallery.marked(service, search, _sightings(service, search, searches.belief_count(service, search)))
        labels = list(dict.fromkeys(each.category for each in seen))
        label = st.selectbox("Label", labels, None, key=f"label-{search}", placeholder="All")
        everything = st.toggle("Show those that are marked")
    shown = [each for each in seen if label in (None, each.category) and (everything or each.marked is None)]
    done = sum(each.marked is not None for each in seen)
    st.caption(f"{count(len(seen), 'detection')}, {done:,} marked.")
    if shown:
        _cards(service, search, shown)


@st.cache_resource(max_entries=4, show_spinner="Reading the search")
def _sightings(_service: Service, search: str, progress: int) -> list[Sighting]:
    """`progress` only tells the cache when the search has seen more."""
    return gallery.sightings(_service, search)


def _cards(service: Service, search: str, seen: list[Sighting]) -> None:
    limit = st.session_state.get("detections-shown", PAGE)
    unmarked = [each for each in seen[:limit] if each.marked is None and session.may()]
    keys = {each.number: f"verdict-{search}-{each.number}" for each in unmarked}
    actions = st.container(horizontal=True)
    with st.container(horizontal=True, gap="small"):
        for sighting in seen[:limit]:
            _card(sighting, keys.get(sighting.number))
    chosen = sum(bool(st.session_state.get(key)) for key in keys.values())
    with actions:
        save = partial(_save, service, search, seen, keys)
        button(f"Save {count(chosen, 'mark')}", "check", save, key="save-marks", type="primary", disabled=not chosen)
        for verdict in _VERDICTS if session.may() else ():
            st.button(f"The rest are {verdict.lower()}", on_click=_fill, args=(keys, verdict), disabled=not keys)
    if len(seen) > limit:
        st.button("Show more", on_click=st.session_state.update, args=({"detections-shown": limit + PAGE},))


def _card(sighting: Sighting, key: str | None) -> None:
    with st.container(border=True, width=200, gap="xxsmall", key=f"sighting-{sighting.number}"):
        if picture := finds.picture(sighting.crop):
            st.image(picture, width="stretch")
        st.markdown(f"**{plain(capitalised(sighting.category))}** · {sighting.score:.0%}")
        st.caption(plain(f"{capitalised(sighting.place)}; {count(sighting.views, 'view')}"))
        if sighting.truth:
            st.caption(plain(f"In the simulator it is: {sighting.truth}"))
        if key:
            label = plain(f"Is this a {sighting.category}?")
            st.segmented_control(label, _VERDICTS, key=key, label_visibility="collapsed", width="stretch")
        elif sighting.marked is not None:
            st.markdown(":green-badge[Marked true]" if sighting.marked else ":red-badge[Marked false]")


def _fill(keys: Mapping[int, str], verdict: str) -> None:
    st.session_state.update({key: verdict for key in keys.values() if not st.session_state.get(key)})


def _save(service: Service, search: str, seen: list[Sighting], keys: Mapping[int, str]) -> None:
    verdicts = {number: _VERDICTS[said] for number, key in keys.items() if (said := st.session_state.get(key))}
    gallery.mark(service, search, verdicts, seen)
