"""Bring your own building: choose files, look at the preview, answer what they leave open, import."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

import streamlit as st
from msgspec.structs import replace

from app.console import navigation, session
from app.console.layout import heading, refusals, split, table
from app.console.scenes import questions
from app.console.scenes.findings import findings
from app.console.scenes.floor_map import choose_storey, floor_map
from app.console.text import plain
from backend.formats.bundle import IMAGES
from backend.formats.corrections import Corrections, corrected, reshaped
from backend.formats.files import TABLES, Options, suffix_of
from backend.formats.inventory_writer import template_csv, template_xlsx
from backend.formats.problems import MAX_BYTES, Report, Topic
from backend.formats.reading import YAML
from backend.formats.summary import counts
from backend.messages.scene import Scene
from backend.service import importing
from backend.service.importing import Source, Upload
from backend.world.naming import Names
from backend.world.prose import count

Kept = TypeVar("Kept")
ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1252": "cp1252: Excel's plain “CSV”, Western",
    "utf-16": "UTF-16: Excel's “Unicode Text”",
    "cp1250": "cp1250: Central European",
    "cp1251": "cp1251: Cyrillic",
    "mac-roman": "Mac Roman",
    "shift-jis": "Shift JIS: Japanese",
    "gb18030": "GB 18030: Chinese",
    "euc-kr": "EUC-KR: Korean",
}
FORMATS = (
    ("A list of what is where", "CSV or XLSX, as in the template"),
    ("A robot's map", "ROS map_server: the YAML file and its image. Add an inventory to furnish it"),
    ("A few lines written by hand", "YAML"),
    ("A Hydra scene graph", "Spark-DSG JSON, with a file of label names that has “label” in its name"),
    ("A ProcTHOR house", "JSON, with asset-database.json for true sizes"),
    ("An ontology", "Turtle or JSON-LD, in Forethought's vocabulary or OntoPlan's"),
)


def page() -> None:
    heading("Import a building", "Start from what you have. Nothing is stored until you have seen the preview.")
    label = "Files: a building, an inventory, or both"
    files = st.file_uploader(label, accept_multiple_files=True, max_upload_size=MAX_BYTES >> 20, key="import-files")
    path = _extras()
    if not files and not path:
        _start()
        return
    names = [file.name for file in files] or [path]
    with st.container(horizontal=True, gap="large"):
        into = _target() if all(suffix_of(Path(name)) in TABLES for name in names) else None
        options = _options({file.file_id: file.name for file in files} or {path: path})
    identity = ([file.file_id for file in files], path, into and (into, session.opened_scene().revision))

    def read(options: Options) -> Source:
        if files:
            uploads = [Upload(file.name, file.getvalue()) for file in files]
            return importing.read_uploads(session.service(), uploads, options, into)
        return importing.read(session.service(), [Path(path).expanduser()], options, into)

    with refusals():
        source = _kept("files", (identity, options), lambda: read(options))
        if (houses := source.report.houses) > 1:
            index = st.number_input(f"The file has {houses:,} houses. Which one?", 0, houses - 1, width=320)
            source = _kept("house", (identity, options, index), lambda: read(replace(options, index=index)))
        _review(source)


def _kept(slot: str, inputs: object, make: Callable[[], Kept]) -> Kept:
    """What `make` gives, made again only when its inputs change."""
    kept: dict[str, tuple[object, Any]] = st.session_state.setdefault("import-kept", {})
    if slot not in kept or kept[slot][0] != inputs:
        with st.spinner("Reading"):
            kept[slot] = inputs, make()
    value: Kept = kept[slot][1]
    return value


def _extras() -> str:
    path = ""
    with st.container(horizontal=True):
        if (menu := st.popover("Inventory template", icon=":material/download:", on_change="rerun")).open:
            menu.download_button("CSV", template_csv(), "inventory.csv", "text/csv", on_click="ignore")
            menu.download_button("Excel workbook", template_xlsx(), "inventory.xlsx", on_click="ignore")
        if session.service().actor.reads_files:
            with st.popover("Open by path", icon=":material/folder_open:"):
                path = st.text_input("A file, or a folder of Turtle files, on the server", key="import-path").strip()
    return path


def _options(names: Mapping[str, str]) -> Options:
    """`names` are by the id of an upload, or by a path. An encoding is not kept, or it would garble the next file."""
    options, suffixes = Options(), {id: suffix_of(Path(name)) for id, name in names.items()}
    if texts := [id for id, suffix in suffixes.items() if suffix in (".csv", ".tsv")]:
        encoding = st.selectbox("Encoding", ENCODINGS, 0, ENCODINGS.__getitem__, f"encoding-{texts}", width=340)
        options = replace(options, encoding=encoding)
    if any(suffix in IMAGES or (suffix in YAML and id == names[id]) for id, suffix in suffixes.items()):
        label = "In a map, gaps up to this many metres part rooms"
        options = replace(options, widest_door=st.slider(label, 0.6, 4.0, options.widest_door, 0.1, width=340))
    return options


def _start() -> None:
    st.session_state.pop("import-kept", None)
    table(("If you have", "Give"), FORMATS)


def _target() -> str | None:
    current = session.scene_name()
    choices = {None: "Make a new building", current: plain(f"Merge into {current}")}
    return st.radio("The inventory", list(choices), format_func=choices.__getitem__, horizontal=True)


def _review(source: Source) -> None:
    if source.report.scene is None:
        findings(source.report.problems)
        return
    proposed = source.report.scene
    shaping = _kept("shaping", source, lambda: questions.Shaping(proposed, uuid4().hex))
    preview, form = split(3, 2, key="import")
    with form:
        proposal = source.into is None and questions.has_proposed_rooms(proposed)
        corrections = questions.ask_rooms(shaping) if proposal else Corrections()
        report = _kept("merged", (shaping.key, corrections), lambda: importing.preview(source, corrections))
        if report.scene:
            merged, ways = report, questions.ask_ways(report, report.scene, shaping.key)
            report = _kept(
                "final", (shaping.key, corrections, ways), lambda: corrected(merged, ways, (), source.options)
            )
            _accept(source, report, shaping.key)
        findings(report.errors)
    with preview:
        scene, named = report.scene, reshaped(proposed, corrections)
        if scene and proposal and questions.has_proposed_rooms(named) and scene.spaces.keys() - named.spaces.keys():
            waiting = ", ".join(Names(scene).short(room) for room in scene.spaces if room not in named.spaces)
            st.info(plain(f"Which rooms on the map are these of the inventory: {waiting}?"), icon=":material/help:")
            scene = named
        _preview(scene or named, source, shaping)
        findings([problem for problem in report.warnings if problem.topic is not Topic.ROBOT])


def _preview(scene: Scene, source: Source, shaping: questions.Shaping) -> None:
    st.markdown(str(counts(scene)))
    storey, cutting = choose_storey(scene, "import-storey"), shaping.cutting
    on_spot = None if cutting is None else shaping.click
    floor_map(scene, storey, key="import-map", marks=cutting or (), backdrop=source.report.backdrop, on_spot=on_spot)
    if cutting is not None:
        st.info(f"Click the wall where the cut {'ends' if cutting else 'starts'}.", icon=":material/content_cut:")


def _accept(source: Source, report: Report, key: str) -> None:
    service, name = session.service(), ""
    if source.into is None:
        suggested = importing.suggested_name(service, report)
        name = st.text_input("Name of the building", suggested, key=f"{key}-name")
    elif report.scene:
        added = len(report.scene.things) - len(source.into.scene.things)
        st.markdown(f"This adds {count(added, 'object')} and removes nothing. It can be undone.")
    if st.button("Merge" if source.into else "Import", type="primary", disabled=report.scene is None):
        with refusals():
            opened = importing.accept(service, source, report, name)
            st.session_state.pop("import-kept")
            if source.into is None:
                session.choose_scene(opened.name)
            navigation.go("edit_scene" if source.into else "chat")
