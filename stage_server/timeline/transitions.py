"""Schedule what changes the whole picture: the curtain, the lights, a new scene, a card, and a join in a cut."""

from stage_server.log.events import Card, Curtain, View
from stage_server.log.fold import Change
from stage_server.timeline.clips import CardClip, Clip, CurtainClip, LightsClip, SceneClip, ViewClip
from stage_server.timeline.movements import Movements
from stage_server.timeline.scheduled import Scheduled
from stage_server.timeline.speech_layout import card_rows
from stage_server.timeline.timings import BREATH

# Lengths, in seconds.
_TITLE = 2.6
"""The fewest seconds for which the play's title shows before the curtain first rises."""
_CURTAIN = 1.9
_APPLAUSE = 3.2
_SPLICE = 0.44
"""The seconds for which the lights dim to hide a join in a cut. They are darkest half way through."""
_LIGHTS = 0.25
_IN_THE_DARK = 1.4
"""The seconds for which nothing happens once the lights have gone out."""


class Transitions:
    """Follows whether the curtain or a card hides the stage, and adds the clips that change the whole picture."""

    def __init__(self, scheduled: Scheduled, movements: Movements) -> None:
        self._scheduled = scheduled
        self._movements = movements
        self._curtain_up = self._card_up = False
        self._darkest_at = 0.0  # the middle of the last dip of the lights

    def reveal_stage(self) -> None:
        """Take away any card and raise the curtain, so that an act can be seen."""
        self.remove_card()
        self._curtain(up=True)

    def move_curtain(self, curtain: Curtain) -> None:
        """Raise or lower the curtain. A film that ends on a card has ended, and gets no final curtain."""
        if curtain.cause is None:
            self.remove_card()
        if not self._card_up:
            self._curtain(up=curtain.state == "up", final=curtain.cause is not None)

    def switch_lights(self, change: Change) -> None:
        """Put the lights out or on in the audience's sight, if `change` does so."""
        self._lights(change, self._scheduled.end, _LIGHTS)

    def begin_scene(self, change: Change) -> None:
        """Set the stage for a new scene. The lights dim if a puppet would otherwise appear from nowhere."""
        appears = change.after.on_stage().keys() - change.before.on_stage().keys()
        self._set_stage(change, self._dip() if appears and self._curtain_up else self._scheduled.end)

    def change_view(self, view: View) -> None:
        """Go to the stage view or the backstage view, while the lights dim."""
        self._scheduled.add(ViewClip("view", self._dip(), 0, view.name))

    def show_card(self, card: Card) -> None:
        """Put up a title card while the lights dim, and let nothing happen for its seconds."""
        self._scheduled.add(CardClip("card", self._dip(), card.seconds, card_rows(card.text), card.credits))
        self._card_up = True
        self._scheduled.hold()

    def remove_card(self) -> None:
        """Take away the title card, if one is showing, while the lights dim."""
        if self._card_up:
            self._scheduled.add(CardClip("card", self._dip(), 0, []))
            self._card_up = False

    def splice(self, change: Change) -> None:
        """Show a `restore` event, such as starts a piece of a cut, by jumping the stage to the state that it gives.

        The lights dim over the jump, unless the stage already looks the same or the curtain hides it.
        """
        before, after = change.before, change.after
        self._scheduled.hold()
        self.remove_card()
        same = after.curtain_up == self._curtain_up and after.look() == before.look()
        t = self._scheduled.end if same or not (after.curtain_up or self._curtain_up) else self._dip()
        if after.curtain_up != self._curtain_up:
            self._scheduled.add(CurtainClip("curtain", t, 0, after.curtain_up))
            self._curtain_up = after.curtain_up
        self._set_stage(change, t)

    def _curtain(self, *, up: bool, final: bool = False) -> None:
        """Raise or lower the curtain, if it is not so already. A final curtain always gets a clip, and applause."""
        if up == self._curtain_up and not final:
            return
        t = max(self._scheduled.end + BREATH, _TITLE) if up else self._scheduled.end + BREATH
        dur = _CURTAIN if up != self._curtain_up else 0.0
        self._scheduled.add(CurtainClip("curtain", t, dur, up, final))
        self._curtain_up = up
        self._scheduled.hold(until=t + _CURTAIN + (_APPLAUSE if final else 0))

    def _lights(self, change: Change, t: float, dur: float) -> None:
        """Put the lights out or on at `t`, if `change` does so. If it is done in sight, the dark is given a moment."""
        if change.after.dark != change.before.dark:
            self._scheduled.add(LightsClip("lights", t, dur, change.after.dark))
            if dur:
                self._scheduled.hold(until=self._scheduled.end + (_IN_THE_DARK if change.after.dark else 0))

    def _set_stage(self, change: Change, t: float) -> None:
        """Put the backdrop, the puppets and the props in their new places at `t`, with no movement."""
        before, after = change.before, change.after
        if after.scene is not None and (after.scene, after.backdrop) != (before.scene, before.backdrop):
            self._scheduled.add(SceneClip("scene", t, 0, after.scene, after.backdrop))
        self._lights(change, t, 0)
        self._movements.jump(change, t)

    def _dip(self) -> float:
        """Dim the lights briefly to hide a jump in the picture, and return the time at which to make the jump.

        Jumps with nothing shown between them share one dimming.
        """
        last_dip_over = self._darkest_at + _SPLICE / 2 + 0.002 if self._darkest_at else 0
        if self._scheduled.end > last_dip_over:
            self._scheduled.add(Clip("splice", self._scheduled.end + BREATH / 2, _SPLICE))
            self._darkest_at = round(self._scheduled.end - _SPLICE / 2, 3)
        self._scheduled.hold()
        return max(self._darkest_at, self._scheduled.firm)
