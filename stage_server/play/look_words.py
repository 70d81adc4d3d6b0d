"""The words that describe a puppet with no picture. They are stored in logs, so none may be removed."""

from typing import Literal

Animal = Literal[
    "cat", "dog", "bird", "mouse", "rabbit", "bear", "fox", "pig", "cow", "sheep", "horse", "duck", "chicken", "owl",
    "frog", "fish", "penguin", "monkey",
]  # fmt: skip
"""An animal that stands up and talks."""
Thing = Literal[
    "oven", "microwave", "toaster", "fridge", "kettle", "cup", "lamp", "clock", "phone", "computer", "printer",
    "vacuum", "book", "plant", "sock", "cake", "rock", "moon",
]  # fmt: skip
"""An object that talks. Any other is a plain `thing`, which is a cardboard box with its name on it."""
Kind = Literal["robot", "ghost", "monster", "thing", Animal, Thing]
"""What a puppet is, if it is not a person."""
Colour = Literal[
    "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "black", "white", "grey", "silver", "gold"
]  # fmt: skip
"""The main colour of a creature, or of a person's clothes."""
Dress = Literal["modern", "suit", "lab-coat", "uniform", "overalls", "spacesuit", "chef"]
"""Clothes of the present day. A person with none of these is dressed for an old play."""
Feature = Literal[
    "man", "woman", "old", "young", "tall", "stout", "strong", "crown", "hat", "helmet", "beard", "spectacles", "apron",
    "robe", "wings",
]  # fmt: skip
"""Anything else about a puppet, of any kind."""
Look = Literal[Feature, Dress, Kind, Colour]
"""One word about how a puppet looks."""
WIDE_LOOKS: frozenset[Look] = frozenset({
    "stout", "strong", "monster", "bear", "cow", "thing", "oven", "microwave", "toaster", "printer", "computer", "rock"
})  # fmt: skip
"""The words for which a made puppet is wider than a person of its size."""
