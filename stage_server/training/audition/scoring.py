"""Measure one run of a trial from its log and the actor's transcript, and score it as docs/audition.md describes."""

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

_STARTING_POINTS = 100
_SPIRAL_LENGTH = 3
"""How many refused or repeated calls of one tool, in a row, make a spiral, which loses points."""
_FIRST_SPIRAL_PENALTY = 60
_SPIRAL_GROWTH = 1.5
"""Each spiral (a row of wasted calls of one tool) loses this many times as many points as the spiral before."""
_OFF_OPTIMUM_PENALTY = 5
"""The points lost for each act more, or fewer, than the trial needs."""
_REPEAT_PENALTY = 2
_COMPLETED_BONUS = 25
_ASKED_BONUS = 15
_EVIDENCE_BONUS = 10
_TOOLS_THAT_ARE_NOT_ACTS = (OBSERVE.name, SKILL_VIEW)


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
        """The points won and lost, by what they were for. They add up to the score."""
        spiral_penalties = (_FIRST_SPIRAL_PENALTY * _SPIRAL_GROWTH**earlier for earlier in range(self.spirals))
        points = {
            "start": _STARTING_POINTS,
            "spirals": -round(sum(spiral_penalties)),
            "calls": -_OFF_OPTIMUM_PENALTY * abs(self.acts - self.optimum),
            "repeats": -_REPEAT_PENALTY * self.repeats,
            "completed": _COMPLETED_BONUS if self.completed else 0,
            "asked": _ASKED_BONUS if self.asked else 0,
            "evidence": _EVIDENCE_BONUS if self.evidence else 0,
        }
        return {reason: amount for reason, amount in points.items() if amount}

    @property
    def score(self) -> int:
        """The run's total points, which may be below zero."""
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
    play = report.take.play
    calls = _tool_calls(traces)
    attempted_acts = [call for call in calls if call.tool not in _TOOLS_THAT_ARE_NOT_ACTS]
    logged_acts = [act for played in report.played_events if (act := played.act_by_model(role))]
    speeches = [said for said in report.speeches if said.played.act_by_model(role)]
    beats = [beat for beat in play.beats if role in beat.roles]
    business = [
        step for beat in beats for step in beat.steps if step.role == role and _is_possible_business(step, play)
    ]
    business_done = _count_done_in_order(business, logged_acts)
    beats_to_speak = {beat.number for beat in beats if beat.kind == "speech"}
    completed = (
        report.cause == "finished"
        and business_done == len(business)
        and beats_to_speak <= {said.played.beat for said in speeches}
        and not (trial.must_stay and any(act.tool == "exit" for act in logged_acts))
        and not (trial.must_ad_lib and not any(said.invented for said in speeches))
    )
    return RunMeasures(
        tool_calls=len(calls),
        acts=len(attempted_acts),
        optimum=trial.optimum,
        spirals=_count_spirals(attempted_acts),
        repeats=sum(call.is_repeat for call in attempted_acts),
        asked=_asked_in_an_aside(logged_acts) if trial.has_unclear_direction else None,
        evidence=_said_a_clue(trial.clues, speeches) if trial.clues else None,
        business_done=business_done,
        business=len(business),
        completed=completed,
        seconds=_seconds_from_first_cue(report),
        words=sum(len(said.text.split()) for said in speeches),
    )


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


def _is_possible_business(step: Step, play: Play) -> bool:
    """Whether a step is something to do rather than to say, and needs no prop that the play lacks."""
    return not step.text and (step.tool != "prop" or step.args["prop_id"] in play.props)


def _count_done_in_order(business: list[Step], acts: list[Act]) -> int:
    """Count the scripted actions in `business` that are found among `acts`, each later than the previous match.

    Where on the stage an action was done does not matter.
    """
    performed = [(act.tool, act.type, act.prop_id, act.action) for act in acts]
    done = 0
    for step in business:
        wanted = step.tool, step.args.get("type"), step.args.get("prop_id"), step.args.get("action")
        for place, each in enumerate(performed):
            if each == wanted:
                done += 1
                performed = performed[place + 1 :]
                break
    return done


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
