"""The partial description that each word of the lexicon stands for."""

from collections.abc import Callable

from backend.messages.request import Description, Link, Quantity, Relation, Sort, State
from backend.world.nouns import singular

_QUANTITIES = {
    "the": Description(quantity=Quantity.THE),
    "any": Description(quantity=Quantity.ANY),
    "some": Description(quantity=Quantity.ANY, plural=True),
    "all": Description(quantity=Quantity.ALL),
    "both": Description(quantity=Quantity.ALL, count=2),
    "half": Description(quantity=Quantity.ALL, rank="half"),
    "but one": Description(quantity=Quantity.ALL, excepting=(Description("one", pronoun="one"),)),
    "another": Description(quantity=Quantity.ANY, other=True),
}
_GENERIC = {
    "thing": Description(sort=Sort.THING),
    "things": Description(sort=Sort.THING, plural=True),
    "something": Description(sort=Sort.THING, quantity=Quantity.ANY),
    "everything": Description(sort=Sort.THING, quantity=Quantity.ALL, plural=True),
}
_POSSESSED = {
    "its": Description(quantity=Quantity.THE, relations=(Relation(Link.AT, Description("it", pronoun="its")),)),
    "his": Description(quantity=Quantity.THE, relations=(Relation(Link.AT, Description("him", pronoun="its")),)),
    "others": Description(quantity=Quantity.THE, other=True),
}
_ROBOT = Description(sort=Sort.ROBOT)
DESCRIBING: dict[str, Callable[[str, str], Description]] = {  # by category, from the meaning and the words
    "DETERMINER": lambda meaning, _: _QUANTITIES[meaning],
    "QUANTIFIER": lambda meaning, _: _QUANTITIES[meaning],
    "POSSESSIVE": lambda meaning, _: _POSSESSED.get(meaning) or Description(quantity=Quantity.THE, owner=meaning),
    "PRONOUN": lambda meaning, _: Description(pronoun=meaning, plural=meaning == "them", quantity=Quantity.THE),
    "PLACE": lambda meaning, _: Description(pronoun=meaning, quantity=Quantity.THE),
    "PERSON": lambda meaning, _: Description(sort=Sort.PERSON, owner=meaning),
    "SOMEONE": lambda meaning, said: Description(sort=Sort.PERSON, owner=said, plural=meaning == "several"),
    "ROBOT": lambda *_: _ROBOT,
    "ONE": lambda meaning, _: Description(pronoun="one", plural=meaning == "ones"),
    "GENERIC": lambda meaning, _: _GENERIC[meaning],
    "ROOM": lambda meaning, _: Description(sort=Sort.SPACE, plural=meaning == "rooms"),
    "PORTAL": lambda meaning, _: Description(
        sort=Sort.PORTAL,
        noun=meaning if meaning == "stairs" else singular(meaning),
        plural=meaning in ("doors", "openings"),
    ),
    "BUILDING": lambda *_: Description(sort=Sort.BUILDING),
    "GROUND": lambda *_: Description(sort=Sort.GROUND),
    "STOREY": lambda meaning, _: Description(sort=Sort.STOREY, level=meaning),
    "COLOUR": lambda _, said: Description(attributes=(said,)),
    "MATERIAL": lambda _, said: Description(attributes=(said,)),
    "ADJECTIVE": lambda meaning, said: Description(attributes=() if meaning == "idle" else (said,)),
    "STATE": lambda meaning, _: Description(states=(State(meaning),)),
    "EMPTY": lambda *_: Description(states=(State.EMPTY,)),
    "OTHER": lambda *_: Description(other=True),
    "SAME": lambda *_: Description(same=True),
    "RANK": lambda meaning, _: Description(rank=meaning),
    "ORDINAL": lambda meaning, _: Description(rank=meaning),
    "NEARBY": lambda _, said: Description(relations=(Relation(Link.NEAR, Description(said, pronoun="nearby")),)),
    "HERE": lambda *_: Description(relations=(Relation(Link.WITH, _ROBOT),)),
}
