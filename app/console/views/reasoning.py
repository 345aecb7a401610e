"""Why a searching robot goes where it goes and stops where it stops."""

import streamlit as st

from app.console import navigation
from app.console.text import plain
from app.console.views.belief_map import LETTERS, label_of, world_map
from app.console.views.chart import chart
from backend.messages.belief import Belief, Judgement, ObjectBelief, Setting, Verdict
from backend.world.prose import capitalised, count

SHOWN_CANDIDATES = 4
_BADGES = {Verdict.ACCEPT: "green", Verdict.LOOK: "orange", Verdict.REJECT: "gray"}


def _share(title: str, help: str | None = None) -> object:
    return st.column_config.ProgressColumn(title, help=help, min_value=0, max_value=1, format="percent")


def room_name(belief: Belief, number: int) -> str:
    return next((room.name for room in belief.rooms if room.number == number), "unexplored space")


def object_name(belief: Belief, each: ObjectBelief) -> str:
    return (
        f"{capitalised(label_of(each.votes[0][0]))} in {room_name(belief, each.room)} (no. {each.id % 1_000_000 + 1})"
    )


def distribution(each: ObjectBelief) -> None:
    source = " · corrected by the operator" if each.corrected else " · on the map already" if each.known else ""
    st.caption(f"{count(each.sightings, 'sighting')} · entropy {each.entropy:.2f} bits{source}")
    pruned = dict(each.pruned)
    rows = [{"Label": label_of(label), "votes": share, "pruned": pruned.get(label, 0.0)} for label, share in each.votes]
    columns = {"votes": _share("Votes"), "pruned": _share("After common sense")}
    st.dataframe(rows, hide_index=True, column_config=columns)  # type: ignore[arg-type]
    for setting in each.vetoed:
        st.markdown(f":red-badge[Vetoed] {plain(_reading(setting))}")
    if not each.vetoed:
        st.caption("Common sense vetoed no reading of it.")


def stop_decision(belief: Belief, target: str) -> None:
    objects = {each.id: each for each in belief.objects}
    if not belief.judgements:
        st.caption(plain(f"Nothing on this floor has looked like the {target} yet."))
    for judgement in belief.judgements[:SHOWN_CANDIDATES]:
        with st.container(border=True, gap="xsmall"):
            _judgement(judgement, object_name(belief, objects[judgement.object]))
    if (more := len(belief.judgements) - SHOWN_CANDIDATES) > 0:
        st.caption(f"And {count(more, 'weaker candidate')}.")


def landmarks(belief: Belief) -> None:
    if not belief.landmarks:
        st.caption("No landmarks have been compared yet.")
        return
    st.caption("The robot goes to the first. Its score is win rate plus weighted gain, less for the way there.")
    st.caption(plain(f"Win rates and vetoes come from {belief.sense}."))
    rows = [
        {
            "": letter,
            "Where": capitalised(room_name(belief, each.room)),
            "From": each.kind,
            "wins": round(each.win_rate, 2),
            "Gain": round(each.gain, 3),
            "Unseen area": round(each.spatial, 3),
            "Entropy near (bits)": round(each.semantic, 1),
            "Distance (m)": round(each.distance, 1),
            "Score": round(each.score, 2),
        }
        for letter, each in zip(LETTERS, belief.landmarks, strict=False)
    ]
    st.dataframe(rows, hide_index=True, column_config={"wins": _share("Win rate")})  # type: ignore[dict-item]


def worlds(belief: Belief) -> None:
    if not belief.worlds:
        st.caption("No worlds have been sampled yet.")
        return
    st.caption("Each is one consistent reading of the map. Large dots are objects read against their likeliest label.")
    for number, (column, world) in enumerate(zip(st.columns(len(belief.worlds)), belief.worlds, strict=True), 1):
        with column, st.container(gap="xsmall"):
            st.markdown(f"**World {number}**")
            chart(world_map(belief, world), key=f"world-{number}", label=f"Sampled world {number}", height="260px")
            lines = zip(LETTERS, world.win_rates, world.settings, strict=False)
            st.caption(
                "  \n".join(f"**{letter}** wins {rate:.0%} · {plain(_view(seen))}" for letter, rate, seen in lines)
            )


def rooms(belief: Belief) -> None:
    rows = [
        {
            "Room": capitalised(room.name),
            "Kind": ", ".join(f"{kind} {share:.0%}" for kind, share in room.kinds[:3]),
            "covered": round(room.covered, 2),
            "chance": round(room.chance, 2),
        }
        for room in sorted(belief.rooms, key=lambda room: -room.chance)
        if room.searched
    ]
    columns = {
        "covered": _share("Covered", "The chance that a target in plain view would have been detected by now"),
        "chance": _share("Chance", "That it is in this room, if it is on this floor"),
    }
    st.dataframe(rows, hide_index=True, column_config=columns)  # type: ignore[arg-type]


def _judgement(judgement: Judgement, name: str) -> None:
    badge = f":{_BADGES[judgement.verdict]}-badge[{capitalised(judgement.verdict)}]"
    st.markdown(f"{badge} **{plain(name)}** · score {judgement.score:.2f}, and a find needs {judgement.threshold:.2f}")
    rows = [{"Term": term.name, "Adds": f"{term.value + 0:+.2f}", "Why": term.why} for term in judgement.terms]
    st.dataframe(rows, hide_index=True, row_height=28)
    for recall in judgement.recalls:
        kind = "confirmed" if recall.is_true else "refused"
        text = f"Memory {recall.memory}: {recall.similarity:.0%} like a find that was {kind} {recall.place}"
        navigation.link("memory", plain(text), entry=str(recall.memory))


def _reading(setting: Setting) -> str:
    return " beside ".join(setting.things) + (f", in the {setting.room}" if setting.room else "")


def _view(setting: Setting) -> str:
    return ": ".join(filter(None, (setting.room or "unknown room", ", ".join(setting.things))))
