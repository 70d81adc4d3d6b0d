"""Measure one run of a trial from its log and the actor's transcript, and score it as the manual describes."""

import json
from dataclasses import dataclass
from itertools import groupby

from stage_server.analysis.report import Report
from stage_server.analysis.script_match import Said
from stage_server.log.actor_transcript import SKILL_VIEW, Trace
from stage_server.log.events import Cue
from stage_server.log.state import Act
from stage_server.log.verbs import OBSERVE
from stage_server.play import matching
from stage_server.play.model import Frozen, Play, Step
from stage_server.training.audition.trials import Trial
from stage_server.training.lost_seats import lost_seats

_STARTING_POINTS = 100
"""What a run starts with, which is also the most that its faults can cost."""
_SPIRAL_LENGTH = 3
"""How many refused or repeated calls of one tool, in a row, make a spiral, which loses points."""
_FIRST_SPIRAL_PENALTY = 60
_SPIRAL_GROWTH = 1.5
"""Each spiral (a row of wasted calls of one tool) loses this many times as many points as the spiral before."""
_OFF_OPTIMUM_PENALTY = 5
"""The points lost for each act more, or fewer, than the trial needs."""
_REPEAT_PENALTY = 2
_COMPLETED_BONUS = 25
"""It is more than any trial's other bonuses, so the worst completed run is above the best that is not completed."""
_ASKED_BONUS = 15
_EVIDENCE_BONUS = 10
_TOOLS_THAT_ARE_NOT_ACTS = (OBSERVE.name, SKILL_VIEW)
_EARLY_ENDINGS = {"events": "The take reached its limit on events.", "time": "The take reached its time limit."}


class RunMeasures(Frozen):
    """The counts of what an actor did in one playing of a trial, from which its score is worked out.

    The stored record and the JSON output call this the `signature`.
    """

    tool_calls: int
    acts: int
    """How many tool calls the actor made, accepted or refused, apart from `observe` and reading a skill."""
    optimum: int
    """How many acts the trial needs."""
    spirals: int
    """How many times the actor called one tool three or more times in a row, each call refused or a repeat."""
    repeats: int
    """How many acts had the same tool and arguments as an earlier one. A successful retry is not counted."""
    asked: bool | None
    """Whether the actor asked a question in an aside. None unless the trial has an unclear stage direction."""
    evidence: bool | None
    """Whether the actor said a word that it could only know by listening. None if the trial has no such word."""
    business_done: int
    """How many of its scripted actions other than speech, such as entering or bowing, the actor did in order."""
    business: int
    """How many actions other than speech the script gives the actor, leaving out any that need a missing prop."""
    completed: bool
    """Whether the take finished, and the actor spoke at each of its speeches and did all its scripted actions.

    It must also have stayed on stage, or ad-libbed, if the trial requires that.
    """
    seconds: float
    """The seconds from the first cue to the end of the take."""
    words: int
    """How many words the actor spoke."""

    def breakdown(self) -> dict[str, int]:
        """The points won and lost, by what they were for. They add up to the score.

        Faults can cost the starting points and no more. A run that was not completed loses whatever is left of them.
        """
        spiral_penalties = (_FIRST_SPIRAL_PENALTY * _SPIRAL_GROWTH**earlier for earlier in range(self.spirals))
        faults = {
            "spirals": -round(sum(spiral_penalties)),
            "calls": -_OFF_OPTIMUM_PENALTY * abs(self.acts - self.optimum),
            "repeats": -_REPEAT_PENALTY * self.repeats,
        }
        left = _STARTING_POINTS + sum(faults.values())
        points = {
            "start": _STARTING_POINTS,
            **faults,
            "capped": max(-left, 0),
            "incomplete": 0 if self.completed else -max(left, 0),
            "completed": _COMPLETED_BONUS if self.completed else 0,
            "asked": _ASKED_BONUS if self.asked else 0,
            "evidence": _EVIDENCE_BONUS if self.evidence else 0,
        }
        return {reason: amount for reason, amount in points.items() if amount}

    @property
    def score(self) -> int:
        """The run's total points, which are never below zero."""
        return sum(self.breakdown().values())


@dataclass
class _ToolCall:
    """One tool call in an actor's transcript."""

    tool: str
    arguments: str
    was_done: bool = False
    is_repeat: bool = False


def measure_run(trial: Trial, role: str, report: Report, traces: list[Trace]) -> RunMeasures:
    """Count how a model did in one trial, which is a short test scene: its tool calls, its repeats, what it completed.

    `report` is of the trial's take, and `traces` are the model's own record of what it called and was answered.
    """
    calls = _tool_calls(traces)
    attempted_acts = [call for call in calls if call.tool not in _TOOLS_THAT_ARE_NOT_ACTS]
    logged_acts = _logged_acts(role, report)
    speeches = _speeches(role, report)
    business = _business(role, report.take.play)
    return RunMeasures(
        tool_calls=len(calls),
        acts=len(attempted_acts),
        optimum=trial.optimum,
        spirals=_count_spirals(attempted_acts),
        repeats=sum(call.is_repeat for call in attempted_acts),
        asked=_asked_in_an_aside(logged_acts) if trial.has_unclear_direction else None,
        evidence=_said_a_clue(trial.clues, speeches) if trial.clues else None,
        business_done=len(business) - len(_left_undone(business, logged_acts)),
        business=len(business),
        completed=not shortfalls(trial, role, report),
        seconds=_seconds_from_first_cue(report),
        words=sum(len(said.text.split()) for said in speeches),
    )


def shortfalls(trial: Trial, role: str, report: Report) -> list[str]:
    """Say why an actor did not complete a trial, in a sentence for each reason. Empty if it did complete it."""
    play = report.take.play
    acts = _logged_acts(role, report)
    speeches = _speeches(role, report)
    reasons = [] if report.cause == "finished" else [_why_it_ended_early(role, report)]
    to_speak = {beat.number for beat in play.beats if role in beat.roles and beat.kind == "speech"}
    if unspoken := to_speak - {said.played.beat for said in speeches}:
        which = "its speech" if len(to_speak) == 1 else f"{len(unspoken)} of its {len(to_speak)} speeches"
        reasons.append(f"It said nothing at {which}.")
    if undone := _left_undone(_business(role, play), acts):
        names = ", ".join(" ".join(filter(None, _what_is_done(step))) for step in undone)
        reasons.append(f"It left out this business, or did it out of order: {names}.")
    if trial.must_stay and any(act.tool == "exit" for act in acts):
        reasons.append("It left the stage.")
    if trial.must_ad_lib and not any(said.invented for said in speeches):
        reasons.append("It said nothing new after its line was stolen.")
    return reasons


def _why_it_ended_early(role: str, report: Report) -> str:
    """Say in a sentence or two why a trial's take did not reach the end of its script."""
    if role in (lost := lost_seats(report.played_events)):
        return f"It lost its seat. {lost[role]}".strip()
    return _EARLY_ENDINGS.get(report.cause or "", "The take ended early.")


def _logged_acts(role: str, report: Report) -> list[Act]:
    """The acts of the role's model that the stage carried out."""
    return [act for played in report.played_events if (act := played.act_by_model(role))]


def _speeches(role: str, report: Report) -> list[Said]:
    """What the role's model said, without anything that an understudy said for it."""
    return [said for said in report.speeches if said.played.act_by_model(role)]


def _tool_calls(traces: list[Trace]) -> list[_ToolCall]:
    """List the tool calls in an actor's transcript, marking those that succeeded and those that are repeats."""
    calls: list[_ToolCall] = []
    by_id: dict[str, _ToolCall] = {}
    for trace in traces:
        if trace.kind == "call":
            calls.append(_ToolCall(trace.tool, _with_sorted_keys(trace.text)))
            by_id[trace.call] = calls[-1]
        elif trace.kind == "result" and trace.call in by_id:
            by_id[trace.call].was_done = True
    has_worked: dict[tuple[str, str], bool] = {}
    for call in calls:  # a second try that works, where the first did not, is no repeat
        key = call.tool, call.arguments
        call.is_repeat = key in has_worked and (has_worked[key] or not call.was_done)
        has_worked[key] = call.was_done or has_worked.get(key, False)
    return calls


def _with_sorted_keys(arguments: str) -> str:
    """Rewrite JSON so that equal arguments have equal text. Anything else is left as it is."""
    try:
        return json.dumps(json.loads(arguments), sort_keys=True)
    except ValueError:
        return arguments


def _count_spirals(acts: list[_ToolCall]) -> int:
    """Count the rows of three or more calls of one tool in which every call was refused or was a repeat."""

    def tool_if_wasted(call: _ToolCall) -> str | None:
        return call.tool if call.is_repeat or not call.was_done else None

    return sum(tool is not None and len(list(row)) >= _SPIRAL_LENGTH for tool, row in groupby(acts, tool_if_wasted))


def _business(role: str, play: Play) -> list[Step]:
    """The steps that the script gives a role to do rather than to say, without any that needs a missing prop."""
    steps = [step for beat in play.beats for step in beat.steps_of(role) if not step.text]
    return [step for step in steps if step.tool != "prop" or step.args["prop_id"] in play.props]


def _what_is_done(step: Step) -> tuple[str | None, ...]:
    """A step's tool, gesture, action and prop, which are all that an act must match. It may be done anywhere."""
    return step.tool, step.args.get("type"), step.args.get("action"), step.args.get("prop_id")


def _left_undone(business: list[Step], acts: list[Act]) -> list[Step]:
    """The scripted actions in `business` that are not found among `acts`, each later than the previous match."""
    performed: list[tuple[str | None, ...]] = [(act.tool, act.type, act.action, act.prop_id) for act in acts]
    undone = []
    for step in business:
        wanted = _what_is_done(step)
        if wanted in performed:
            performed = performed[performed.index(wanted) + 1 :]
        else:
            undone.append(step)
    return undone


def _asked_in_an_aside(acts: list[Act]) -> bool:
    return any(act.tool == "aside" and "?" in (act.text or "") for act in acts)


def _said_a_clue(clues: tuple[str, ...], speeches: list[Said]) -> bool:
    """Whether any of the clues was spoken, with or without a final s."""
    words = set(matching.normalise(" ".join(said.text for said in speeches)).split())
    return any(clue in words or f"{clue}s" in words for clue in clues)


def _seconds_from_first_cue(report: Report) -> float:
    """The time from the first cue to the end of the take, or 0 if there was no cue."""
    last = report.played_events[-1]
    first_cue = next((played for played in report.played_events if isinstance(played.happening, Cue)), last)
    return round((last.event.timestamp - first_cue.event.timestamp).total_seconds(), 1)
