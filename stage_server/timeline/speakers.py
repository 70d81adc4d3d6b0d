"""Work out who is shown as speaking a line, which may be several puppets at once."""

from stage_server.log.state import Act
from stage_server.play.model import EVERYONE, Play
from stage_server.timeline.clips import Pose


def speakers_name(play: Play, act: Act) -> str:
    """The name on a speech's bubble: its puppet's, those of all who say it together, or "All"."""
    if act.chorus == EVERYONE:
        return "All"
    puppets = [act.puppet_id, *(act.chorus.split(",") if act.chorus else [])]
    return " & ".join(play.puppets[puppet].name for puppet in puppets)


def chorus_of(act: Act, poses: dict[str, Pose]) -> list[str]:
    """List the roles that join in a speech, of those who are on stage, alive and awake."""
    named = (act.chorus or "").split(",")
    able = {role: pose for role, pose in poses.items() if pose.on and not pose.dead and pose.posture != "sleep"}
    return [
        role for role, pose in able.items() if role != act.role and (act.chorus == EVERYONE or pose.puppet in named)
    ]
