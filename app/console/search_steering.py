"""Where a search stands, and the operator's say in it: "is this it?", hints, pause and stop."""

from functools import partial

import streamlit as st

from app.console import navigation, running, session
from app.console.acting import act, button
from app.console.layout import robot_badge
from app.console.text import plain
from backend.messages.belief import Belief
from backend.messages.run import RunStatus, Wish
from backend.messages.search import Candidate, Search, SearchStatus
from backend.service import conversations, runs, steering
from backend.service.core import Service
from backend.world.naming import Names
from backend.world.prose import capitalised

_COLOURS = {SearchStatus.SEARCHING: "blue", SearchStatus.ASKING: "orange", SearchStatus.FOUND: "green"}


def panel(service: Service, search: Search, belief: Belief | None) -> None:
    run, names = runs.get(service, search.id), Names(session.opened_scene().scene)
    badge = f":{_COLOURS.get(search.status, 'gray')}-badge[{capitalised(search.status)}]"
    badge = running.badge(run) if search.status.is_live and run.wish is not Wish.GO else badge
    with st.container(border=True, key="search-standing"):
        st.markdown(f"{badge} {robot_badge(run.robot, is_real=not search.simulated, on_copy=run.on_copy)}")
        if belief:
            storey = names.short(belief.storey) if belief.storey in session.opened_scene().scene.storeys else ""
            clock = f"{belief.time // 60:.0f}:{belief.time % 60 // 1:02.0f} of {search.request.minutes:g} min"
            doing = belief.doing.rstrip(".") if belief.doing not in search.summary else ""
            text = capitalised(" · ".join(filter(None, (doing.replace(f" ({storey})", ""), storey, clock))))
            st.progress(min(1.0, belief.time / 60 / search.request.minutes), plain(text))
        if search.candidate:
            _question(service, search, search.candidate, names)
        if not search.status.is_live:
            _outcome(service, search)
        elif session.may():
            _controls(service, search, run.wish)
    if run.status is RunStatus.UNKNOWN and run.holds_robot:
        running.panel(service, run)


def _question(service: Service, search: Search, candidate: Candidate, names: Names) -> None:
    st.subheader("Is this it?", anchor=False)
    st.markdown(plain(f"The robot has stopped at what it takes for the {search.request.target}, {candidate.place}."))
    if candidate.crop:
        st.image(candidate.crop, width=200)
    elif candidate.truth:
        st.caption(plain(f"The simulator has no camera picture. What is really there: {candidate.truth}."))
    if not session.may():
        return
    parent = candidate.parent or st.selectbox(
        "Which room is it in?", search.request.spaces, None, names.short, f"parent-{search.id}"
    )
    with st.container(horizontal=True):
        yes = partial(steering.confirm, service, search.id, candidate.object, parent)
        button("Yes, that is it", "check", yes, key=f"yes-{candidate.object}", type="primary")
        no = partial(steering.refuse, service, search.id, candidate.object)
        button("No, keep looking", "close", no, key=f"no-{candidate.object}")


def _controls(service: Service, search: Search, wish: Wish) -> None:
    def hint() -> None:
        spaces = steering.hint(service, search.id, st.session_state["hint"])
        st.session_state[f"hinted-{search.id}"] = ", ".join(map(Names(session.opened_scene().scene).of, spaces))

    with st.form("hinting", clear_on_submit=True, border=False), st.container(horizontal=True):
        st.text_input("Hint", key="hint", placeholder="Try the bedroom", max_chars=100, label_visibility="collapsed")
        st.form_submit_button("Hint", icon=":material/lightbulb:", on_click=act(hint))
    if hinted := st.session_state.get(f"hinted-{search.id}"):
        st.caption(plain(f"Your hint: {hinted}."))
    with st.container(horizontal=True):
        if wish is Wish.PAUSE:
            button("Resume", "play_arrow", partial(runs.resume, service, search.id), key="resume-search")
        elif wish is Wish.GO:
            button("Pause", "pause", partial(runs.pause, service, search.id), key="pause-search")
        if wish is not Wish.CANCEL:
            button("Stop", "stop", partial(steering.stop, service, search.id), key="stop-search")
    if not search.simulated:
        st.caption("Pause and stop are requests to the robot. This is no emergency stop: use the one on the robot.")


def _outcome(service: Service, search: Search) -> None:
    st.markdown(plain(search.summary))
    navigation.link("detections", "Mark its detections true or false", search=search.id)
    if search.status is SearchStatus.FOUND and search.world != search.scene:
        st.caption("This was a trial on a copy, so the building's map is as it was.")
    elif search.conversation:
        plan = conversations.latest_plan(service, search.conversation)
        planned = search.status is SearchStatus.FOUND and plan is not None and plan.at > search.at
        if st.button(
            "See the plan" if planned else "Go on in the chat", type="primary", icon=":material/arrow_forward:"
        ):
            navigation.go("audit" if planned else "chat", conversation=search.conversation)
