import pytest

from backend.world.appearance import appearance


@pytest.mark.parametrize(
    ("category", "description", "expected"),
    [
        ("kettle", "Robin's small, light blue steel kettle with a dull surface.", ("Robin", "blue", "steel")),
        ("kettle", "A small, light light blue steel kettle with a dull surface.", ("", "light blue", "steel")),
        ("kettle", "Robin's light blue kettle made of copper, with a dull finish.", ("Robin", "light blue", "copper")),
        ("kettle", "A large, heavy light blue kettle.", ("", "light blue", "")),
        ("bread bin", "A fixed, solid dark oak bread_bin.", ("", "dark", "oak")),
        ("stool", "A wooden stool made of mixed-material, with a gold trim.", ("", "", "wood")),
        ("stool", "A red stool made of wooden, good for glass.", ("", "red", "wood")),
        ("radio", "A green radio by Acme, built from plastic and finished rough.", ("", "green", "plastic")),
        ("stool", "A stool, made of ['wood', 'leather'], in hall_2.", ("", "", "wood and leather")),
        ("stool", "A stool, made of [None, None], in red_room_2.", ("", "", "")),
        ("orange", "A small, light plastic orange with a rough surface.", ("", "", "plastic")),
        ("orange", "An orange wax orange.", ("", "orange", "wax")),
        ("paper clip", "A silver paper_clip.", ("", "silver", "")),
        ("pin", "A pink pine pin.", ("", "pink", "pine")),
        ("built in oven", "A black steel built_in_oven with a dull surface.", ("", "black", "steel")),
        ("coat", "James' navy wool coat", ("James", "navy", "wool")),
        ("coat", "It's a coat in Robin's size.", ("", "", "")),
        ("coat", "", ("", "", "")),
    ],
)
def test_owner_colour_and_material(category, description, expected):
    assert appearance(description, category) == expected
