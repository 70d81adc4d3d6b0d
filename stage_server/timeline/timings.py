"""How long each movement, gesture and pause lasts. Changing a released one changes the times of stored takes."""

from dataclasses import dataclass

STAGGER = 0.3
"""The default seconds between the start of one role's movement or gesture and the start of another role's."""
BREATH = 0.38
"""The seconds of pause between one speaker and the next."""
LAST_STEPS = 0.35
"""For how many seconds a walk may still be going on when the next speech starts."""
TURN = 0.24
"""The seconds in which a puppet turns round."""
BUBBLE_CLOSING = 0.12
"""The seconds that a bubble takes to shrink away, once its time is up."""


@dataclass(frozen=True)
class Timing:
    """How many seconds a movement or gesture lasts, and for how many it delays the next action or speech."""

    dur: float
    business: float = STAGGER
    """Seconds from the start of this action until another role's movement or gesture may start."""
    speech: float = 0.4
    """Seconds from the start of this action until anyone may speak."""


TIMINGS = {
    "bow": Timing(1.7, 0.08, 1.5),
    "point": Timing(1.7, 0.5, 0.45),
    "cower": Timing(1.7, 0.4, 1.0),
    "die": Timing(3.4, 3.4, 3.5),
    "die again": Timing(1.5, 1.5, 1.5),
    "rise": Timing(0.9, 0.6, 0.8),
    "roar": Timing(2.1, 1.1, 2.1),
    "stab": Timing(2.0, 2.0, 1.9),
    "kiss": Timing(2.0, 0.15, 2.0),
    "dance": Timing(5.6, 0.0, 5.6),
    "sit": Timing(1.0, 0.2, 0.9),
    "jump": Timing(1.5, 0.2, 1.3),
    "shrug": Timing(1.5, 0.9, 1.2),
    "nod": Timing(1.3, 0.2, 1.1),
    "shake-head": Timing(1.4, 0.2, 1.2),
    "wave": Timing(1.6, 0.2, 1.0),
    "laugh": Timing(1.8, 0.15, 1.4),
    "cry": Timing(2.2, 0.3, 1.7),
    "hug": Timing(2.4, 2.2, 2.2),
    "hit": Timing(2.0, 1.9, 1.9),
    "throw": Timing(2.2, 2.1, 2.1),
    "sleep": Timing(1.9, 0.3, 1.8),
    "think": Timing(2.0, 0.3, 1.7),
    "handle": Timing(0.7, 0.5, 0.6),
    "change": Timing(0.8, 0.6, 0.8),
    "turn": Timing(TURN, 0.0, 0.2),
}
"""The timing of each gesture, and of each movement but a walk."""
CONTACT = {"hug": 0.32, "hit": 0.36, "throw": 0.62}
"""How far through each gesture it reaches whoever it is aimed at."""
