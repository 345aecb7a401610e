from app.console.views.labels import Label, legible, without_floor


def test_a_name_that_would_cover_an_earlier_one_is_left_out_until_there_is_space():
    labels = [Label("a", "kitchen", (0, 0)), Label("b", "pantry", (2, 0)), Label("c", "hall", (0, 2))]
    assert [label.room for label in legible(labels, 10)] == ["a", "c"]
    assert legible(labels, 50) == labels


def test_only_the_floor_is_taken_from_a_name():
    assert [without_floor(name) for name in ("kitchen (Floor B)", "Sam's room")] == ["kitchen", "Sam's room"]
