import gzip
import io
import zipfile

import pytest

from backend.formats.problems import MAX_BYTES
from backend.formats.reading import examine
from tests.formats.samples import examined, ros_map, written


def laughs():
    levels = ["a0: &a0 [x, x, x, x, x, x, x, x, x]"]
    return "\n".join(levels + [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]).encode()


def packed_zeros():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(MAX_BYTES + 1))
    return file.getvalue()


def boxes_in_boxes():
    return b"object,room,in,id\nbox,hall,,b0\n" + "".join(f"box,hall,b{n},b{n + 1}\n" for n in range(40)).encode()


TOO_MUCH = {
    "aliases.yaml": (laughs, "more than 4,000,000 values"),
    "deep.yaml": (lambda: b"rooms: " + b"[" * 100_000, "nested more than 100"),
    "nested.yaml": (
        lambda: b"rooms: [{room: a, things: " + b"[{thing: box, contains: " * 35 + b"[pen]" + b"}]" * 36,
        "nested more than 30",
    ),
    "count.yaml": (lambda: b"rooms: [{room: a, things: [999999999 x egg]}]", "100000"),
    "counts.yaml": (lambda: b"rooms: [{room: a, things: [100000 x egg]}]", "more than 100,000"),
    "long.yaml": (lambda: b"rooms: [{room: a, name: " + b"a" * 20_000 + b"}]", "longer than 10,000"),
    "deep.json": (lambda: b"[" * 100_000, "nested too deeply"),
    "large.json.gz": (lambda: gzip.compress(bytes(MAX_BYTES + 1), 1), "larger than 64 MB"),
    "large.xlsx": (packed_zeros, "unpacks to more than 64 MB"),
    "rows.csv": (lambda: b"object,room\n" + b"mug,hall\n" * 300_000, "more than 200,000 rows"),
    "count.csv": (lambda: b"object,room,count\nmug,hall,200000\n", "more than 100,000"),
    "nested.csv": (boxes_in_boxes, "nested more than 30"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_input_past_a_limit_is_refused(tmp_path, name):
    make, message = TOO_MUCH[name]
    report = examined(tmp_path, name, make())
    assert report.scene is None and message in str(report.errors[0])


def test_a_huge_image_is_refused_by_its_header(tmp_path):
    path = ros_map(tmp_path)
    written(tmp_path, "map.pgm", b"P5 9000 9000 255 x")
    assert "more than 64,000,000 pixels" in examine(path).errors[0].cause
