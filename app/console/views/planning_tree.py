"""The planning tree of a rehearsal, and its branches replayed in 3D."""

from collections.abc import Callable

import streamlit as st

from app.console.layout import split
from app.console.text import plain
from app.console.views.graph import Edge, Node, graph
from app.console.views.viewer import viewer
from backend.messages.rehearsal import Origin, Rehearsal, Verdict
from backend.physics.replay import timeline_of
from backend.world.prose import count

START = "start"
COLOURS = {Verdict.PASSED: "good", Verdict.REPAIRED: "robot", Verdict.FAILED: "danger", Verdict.NOT_SIMULATED: "muted"}


@st.fragment
def planning_tree(rehearsal: Rehearsal, *, key: str) -> None:
    played = [number for number, node in enumerate(rehearsal.nodes) if node.clip]
    if not played:
        return
    choice = f"rehearsal-node-{key}"
    failed = rehearsal.first_failure
    chosen = st.session_state.get(choice, played[-1] if failed is None else failed)
    with st.container(border=True, key="planning-tree", gap="xsmall"):
        st.subheader("Illustrative preview" if rehearsal.illustrative else "In the physics twin", anchor=False)
        failures = sum(node.verdict is Verdict.FAILED for node in rehearsal.nodes)
        work = f"{count(len(played), 'step')} simulated, {failures} failed, in {rehearsal.seconds:.1f} s"
        st.caption(plain(f"{rehearsal.arm}: {work}. Click a step of the tree to replay it."))
        _replays(rehearsal, chosen, picked=choice in st.session_state)
        unneeded = sum(not node.reached for node in rehearsal.nodes)
        everything = bool(unneeded) and st.toggle(f"Show the {count(unneeded, 'step')} that the search did not need")

        def pick(node: str) -> None:
            if node != START and any(rehearsal.nodes[number].clip for number in rehearsal.path(int(node))):
                st.session_state[choice] = int(node)

        _graph(rehearsal, chosen, everything, pick)


def _replays(rehearsal: Rehearsal, chosen: int, *, picked: bool) -> None:
    """The chosen branch, and beside it the repaired plan."""
    node, timeline = rehearsal.nodes[chosen], timeline_of(rehearsal, chosen)
    beside = rehearsal.last if rehearsal.verdict is Verdict.REPAIRED else None
    left, right = split(1, 1, key="replays") if beside is not None else (st.container(), None)
    moment = timeline.chapters[-1].start if picked else timeline.markers[-1].start + 0.05 if timeline.markers else 0.0
    with left:
        title = f"{node.verdict.capitalize()}: {node.label}" if picked or node.failure else "The plan"
        viewer(timeline, key="rehearsal-chosen", height=380, title=title, seek=moment, autoplay=picked)
        st.text(node.reason or "It does what it should, and disturbs nothing else." if picked or node.failure else "")
    if right and beside is not None:
        with right:
            viewer(timeline_of(rehearsal, beside), key="rehearsal-repaired", height=380, title="The repaired plan")
            st.text(" ".join(repair.change for repair in rehearsal.repairs))


def _graph(rehearsal: Rehearsal, chosen: int, everything: bool, pick: Callable[[str], None]) -> None:
    shown = {number: node for number, node in enumerate(rehearsal.nodes) if everything or node.reached}
    winning = set(rehearsal.path(rehearsal.last)) if rehearsal.last is not None and rehearsal.repairs else set()
    nodes, edges = [Node(START, "Now", "The scene as it stands")], []
    for number, node in shown.items():
        verdict = node.failure.cause if node.failure else node.verdict
        label = f"{node.label}\n[{verdict}]"
        colour = COLOURS[Verdict.REPAIRED if number in winning else node.verdict]
        nodes.append(Node(str(number), label, f"{node.origin.capitalize()}. {node.reason}", colour, number == chosen))
        inherited = Origin.PLANNER if node.parent is None else rehearsal.nodes[node.parent].origin
        origin = "" if node.origin is inherited else node.origin.removesuffix(" branch")
        edges.append(Edge(START if node.parent is None else str(node.parent), str(number), origin, not node.reached))
    leaves = len(shown.keys() - {node.parent for node in shown.values()})
    graph(nodes, edges, key="rehearsal-tree", height=min(560, 110 + 80 * leaves), tree=True, on_pick=pick)
