"""A building's robots, what each can do, and the tokens of the HTTP API."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from app.console import session
from app.console.acting import button, show_refusal
from app.console.layout import heading, refusals, robot_badge, split, table, when
from app.console.text import plain
from backend.messages.access import Role, Token
from backend.messages.robot import Fault, Faults, Profile, RobotRecord, Skill
from backend.service import robots, tokens
from backend.service.core import Service
from backend.world.prose import capitalised

SKILLS = {
    Skill.CONTAINERS: "Open and close things",
    Skill.SWITCHES: "Work switches",
    Skill.DOORS: "Work doors",
    Skill.STAIRS: "Take stairs",
    Skill.HEATING: "Work heating appliances",
}


def page() -> None:
    service, scene = session.service(), session.scene_name()
    heading("Robots", "Plans keep to what a robot can do. Where they cannot, a person is asked to do the step.")
    show_refusal()
    _new_secret()
    known = robots.robots_of(service, scene)
    left, right = split(3, 2, key="robots")
    with left:
        for robot in known:
            with st.container(border=True, key=f"robot-{robot.kind}"):
                _robot(service, robot)
        if not known[0].is_real and session.may(Role.ADMIN):
            with st.expander("Connect a real robot", icon=":material/add_link:"):
                _add(service, scene)
    with right:
        _tokens(service)


def _robot(service: Service, robot: RobotRecord) -> None:
    heard = f"last heard from {when(robot.heard_at)}" if robot.heard_at else "not yet connected"
    st.markdown(robot_badge(robot.name, is_real=robot.is_real) + f" :small[{plain(heard)}]" * robot.is_real)
    if not session.may(Role.ADMIN if robot.is_real else Role.OPERATOR):
        _described(robot.profile)
        return
    key = f"{robot.scene}-{robot.kind}"
    with st.form(f"robot-{key}", border=False):
        profile = _profile(robot.profile, key)
        faults = _faults(robot.faults, key) if robot.kind == "simulated" else None
        if st.form_submit_button("Save"):
            with refusals():
                robots.configure(service, robot.scene, robot.name, profile, faults)
                st.toast("Saved.", icon=":material/check:")
    if robot.is_real:
        with st.container(horizontal=True):
            issue = partial(_issue, robot.name, partial(tokens.for_robot, service, robot.scene, robot.name))
            button("New token", "key", issue, key="robot-token")
            with st.popover("Remove", icon=":material/delete:"):
                st.markdown("Its tokens stop working, and simulated runs change the map again.")
                remove = partial(robots.remove, service, robot.scene, robot.name)
                button("Remove the robot", "delete", remove, key="remove-robot")


def _described(profile: Profile) -> None:
    payload = "No limit" if profile.payload is None else f"{profile.payload:g} kg"
    skills = ((label, "Yes" if skill in profile.skills else "No") for skill, label in SKILLS.items())
    table(None, [("Hands", str(profile.hands)), ("Payload", payload), *skills])


def _profile(profile: Profile, key: str) -> Profile:
    with st.container(horizontal=True):
        hands = st.number_input("Hands", 0, 2, profile.hands, key=f"hands-{key}", width=140)
        payload = st.number_input(
            "Payload (kg)", 0.001, None, profile.payload, 0.5, "%g", f"load-{key}", placeholder="No limit", width=180
        )
    with st.container(horizontal=True):
        ticked = {s for s, label in SKILLS.items() if st.checkbox(label, s in profile.skills, key=f"{s}-{key}")}
    return Profile(hands, payload, frozenset(ticked))


def _faults(faults: Faults, key: str) -> Faults:
    st.caption(
        "Faults, to practise recovery. They change the map as real ones would. The same seed fails the same way."
    )
    with st.container(horizontal=True):
        rate = st.number_input("Fault rate (%)", 0, 100, round(faults.rate * 100), 5, key=f"rate-{key}", width=140)
        seed = st.number_input("Seed", value=faults.seed, key=f"seed-{key}", width=180)
    with st.container(horizontal=True):
        kinds = {kind for kind in Fault if st.checkbox(capitalised(kind), kind in faults.kinds, key=f"{kind}-{key}")}
    return Faults(rate / 100, seed, frozenset(kinds))


def _add(service: Service, scene: str) -> None:
    st.caption("It takes its steps from the HTTP API. From then on, simulated runs work on a copy of the building.")
    with st.form("add-robot", border=False):
        name = st.text_input("Name", width=336)
        profile = _profile(Profile(), "new")
        if st.form_submit_button("Add the robot", type="primary"):
            with refusals():
                robot = robots.add(service, scene, name, profile)
                _issue(robot.name, partial(tokens.for_robot, service, scene, robot.name))
                st.rerun()


def _issue(holder: str, make: Callable[[], str]) -> None:
    st.session_state["secret"] = (holder, make())


def _new_secret() -> None:
    if issued := st.session_state.pop("secret", None):
        with st.container(border=True, key="new-secret"):
            st.markdown(f":material/key: **The token for {plain(issued[0])}.** Copy it now: it is shown only once.")
            st.code(issued[1], language=None, wrap_lines=True)


def _tokens(service: Service) -> None:
    st.subheader("API tokens")
    st.caption("An operator's token chats and approves. A robot's only takes steps and reports on them.")
    if not session.may(Role.ADMIN):
        st.caption("An admin makes and revokes them.")
        return
    for token in tokens.listed(service):
        if token.revoked_at is None:
            _token(service, token)
    with st.form("new-token", border=False, clear_on_submit=True):
        with st.container(horizontal=True):
            name = st.text_input("Operator's name")
            role = Role[st.selectbox("Role", [role.name for role in Role], 1, str.capitalize, width=140)]
        if st.form_submit_button("Create a token", icon=":material/key:"):
            with refusals():
                _issue(name, partial(tokens.for_operator, service, name, role))
                st.rerun()


def _token(service: Service, token: Token) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"token-{token.id}"):
        with st.container(gap=None):
            st.markdown(f"**{plain(token.name)}**")
            rights = capitalised(str(token.role or f"robot in {token.scene}"))
            st.caption(plain(f"{rights} · made by {token.created_by}, {when(token.at)}"))
        button("Revoke", "key_off", partial(tokens.revoke, service, token.id), key=f"revoke-{token.id}")
