import csv
import io

import pytest
from openpyxl import Workbook

from backend.formats.check import check
from backend.formats.files import Options
from backend.formats.inventory import read_inventory
from backend.formats.inventory_writer import template_csv, template_xlsx
from backend.formats.reading import examine, read_scene
from backend.messages.scene import Affordance, PortalKind
from tests.formats.samples import INVENTORY, examined, where, written

ROWS = list(csv.reader(io.StringIO(INVENTORY)))


def scene_from(folder, text, name="a.csv"):
    return read_scene(written(folder, name, text)).scene


def merged(folder, text, into):
    return check(read_inventory(written(folder, "more.csv", text), Options(), into))


def workbook(folder, **sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(folder / "a.xlsx")
    return folder / "a.xlsx"


def test_rows_become_a_scene_without_invented_doors(tmp_path):
    scene, warnings = read_scene(written(tmp_path, "a.csv", INVENTORY))
    assert {("keys", "ON_TOP", "table"), ("milk", "INSIDE", "fridge"), ("mug", "FLOOR", "kitchen")} < set(where(scene))
    assert [storey.label for storey in scene.storeys.values()] == ["Ground floor", "First floor"]
    assert (scene.things["mug_1"].colour, scene.things["mug_1"].owner) == ("blue", "Zoë")
    assert scene.portals == {}
    assert [problem.where for problem in warnings if problem.topic == "reach"] == ["row 4", "row 7"]


@pytest.mark.parametrize(
    "variant",
    [
        INVENTORY.replace(",", ";"),
        INVENTORY.replace(",", "\t"),
        INVENTORY.replace(",", " , "),
        "\ufeff" + INVENTORY.replace("\n", "\r\n"),
        INVENTORY.replace("\n", "\r"),
        INVENTORY.replace("fridge,kitchen", "fridge.,ｋｉｔｃｈｅｎ.").replace("the table", "the table\0"),
        "sep=;\nOur house, 2nd draft\n\n" + INVENTORY.replace(",", ";"),
        INVENTORY.replace("\n", "\n,,,,,\n\n"),
        INVENTORY.replace("object,room,floor,in or on,colour", "Item,ROOM,Level,In/On,Color"),
        INVENTORY.replace("desk,", INVENTORY.splitlines()[0] + "\ndesk,"),
        INVENTORY.replace("Zoë", "Zoe\u0308").replace("mug,kitchen,Ground floor", "Mug,KITCHEN,ground"),
        INVENTORY.replace("milk,kitchen,Ground floor", "milk,,").replace("mug,kitchen,Ground floor", "mug,,"),
        INVENTORY.replace("white,", "white,N/A") + "Total,6\nchecked last Tuesday\n",
        "".join(",".join(f'"{cell}"' for cell in reversed(row)) + "\n" for row in ROWS),
    ],
)
def test_files_as_people_save_them(tmp_path, variant):
    assert scene_from(tmp_path, variant.encode()) == scene_from(tmp_path, INVENTORY)


def test_another_encoding_is_refused_until_it_is_named(tmp_path):
    path = written(tmp_path, "a.csv", INVENTORY.encode("cp1252"))
    (error,) = examine(path).errors
    assert "row 6" in error.where and "--encoding cp1252" in error.fix
    assert examine(path, Options(encoding="cp1252")).scene.things["mug_1"].owner == "Zoë"


def test_a_workbook_reads_like_its_csv(tmp_path):
    path = workbook(
        tmp_path,
        Notes=[["Made in May"]],
        List=[["Our house"], [], *([None, *row] for row in ROWS), [*[None] * 9, "ask Sam"]],
    )
    assert read_scene(path).scene == scene_from(tmp_path, INVENTORY)


def test_numbers_in_a_workbook_and_formulas_without_results(tmp_path):
    rows = [["object", "room", "floor", "count"], ["chairs", 101, 2.0, 3], ["desk", 5, -1, None]]
    scene = read_scene(workbook(tmp_path, List=rows)).scene
    assert [storey.label for storey in scene.storeys.values()] == ["Floor -1", "Floor 2"]
    assert [space.label for space in scene.spaces.values()] == ["101", "5"]
    assert len(scene.by_category["chair"]) == 3
    assert "B2 has no saved result" in examine(workbook(tmp_path, List=[rows[0], ["mug", "=B1"]])).errors[0].cause


@pytest.mark.parametrize(
    ("name", "data"), [("t.csv", template_csv().encode()), ("t.xlsx", template_xlsx())], ids=["csv", "xlsx"]
)
def test_the_template_is_a_connected_building(tmp_path, name, data):
    scene, warnings = read_scene(written(tmp_path, name, data))
    assert [problem.topic for problem in warnings] == ["robot"]
    assert [portal.kind for portal in scene.portals.values()] == [PortalKind.DOOR, PortalKind.STAIRS]


def test_names_carry_owners_and_colours(tmp_path):
    scene = scene_from(tmp_path, "object,room\nSam's white mug,Zoë’s bedroom\norange juice,Кухня\n")
    mug, juice = scene.things.values()
    assert (mug.category, mug.owner, mug.colour, juice.category, juice.colour) == (
        "mug",
        "Sam",
        "white",
        "orange juice",
        "",
    )
    assert [(s.category, s.label, s.owner) for s in scene.spaces.values()] == [
        ("bedroom", "Zoë’s bedroom", "Zoë"),
        ("room", "Кухня", ""),
    ]


def test_a_holder_is_found_by_colour_or_added_with_a_warning(tmp_path):
    text = "object,room,in or on,colour\npen,hall,in the red box,\nbox,hall,,blue\nbox,hall,,red\nmug,hall,on shelf,\n"
    scene, warnings = read_scene(written(tmp_path, "a.csv", text))
    assert scene.things[scene.things["pen_1"].parent].colour == "red"
    assert ("mug", "ON_TOP", "shelf") in where(scene)
    assert "was added" in next(problem.cause for problem in warnings if problem.where == "row 5")


def test_every_bad_row_is_reported(tmp_path):
    text = """\
        object,room,in or on,id,count,connects to
        box,hall,in bag,,,
        bag,hall,in box,,,
        mug,hall,,m,,
        mug,kitchen,,m,,
        pen,hall,on tabel,,,
        table,hall,,,two,
        table,hall,,t,,
        cup,hall,on table,,,
        fork,kitchen,on t,,,
        ,kitchen,,,,garden
        lamp,hall,,,,,surplus
    """
    report = examined(tmp_path, "a.csv", text)
    errors = {problem.where: str(problem) for problem in report.errors}
    expected = {
        2: "hold each other",
        5: "two places",
        6: "Did you mean “table”",
        7: "whole number",
        9: "several objects (row 7; row 8)",
    }
    expected |= {10: "two places", 11: "garden", 12: "more cells"}
    assert report.scene is None and errors.keys() == {f"row {row}" for row in expected}
    assert all(words in errors[f"row {row}"] for row, words in expected.items())


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.csv", b"a,b\n1,2\n", "No header"),
        ("a.csv", b"object,room\n", "no rows"),
        ("a.csv", b'object,room\n"mug,hall\npen,hall\n', "row 2: This is not valid CSV"),
        ("a.csv", b"object,room,item\nmug,hall,x\n", "mean the same"),
        ("a.xlsx", b"object,room\n", "not a readable XLSX"),
        ("a.docx", b"x", "not read from .docx"),
    ],
)
def test_bad_files_are_explained(tmp_path, name, data, message):
    assert message in str(examined(tmp_path, name, data).errors[0])


def test_merging_the_same_list_changes_nothing(tmp_path):
    scene = scene_from(tmp_path, INVENTORY)
    assert merged(tmp_path, INVENTORY, scene).scene == scene
    assert merged(tmp_path, INVENTORY.replace("fridge", "refrigerator"), scene).scene == scene


def test_merging_adds_moves_and_keeps_the_rest(tmp_path):
    scene = scene_from(tmp_path, INVENTORY)
    text = "object,room,in or on,id\negg,Kitchen,fridge,\nmug,study,on desk,mug_1\nspade,shed,,\n"
    report = merged(tmp_path, text, scene)
    assert set(where(report.scene)) - set(where(scene)) == {
        ("egg", "INSIDE", "fridge"),
        ("mug", "ON_TOP", "desk"),
        ("spade", "FLOOR", "shed"),
    }
    assert len(report.scene.things) == len(scene.things) + 2 and report.scene.things["mug_1"].owner == "Zoë"
    assert Affordance.UNIMANUAL in report.scene.things["egg_1"].affordances
    assert any("no room “shed”" in problem.cause for problem in report.warnings)
