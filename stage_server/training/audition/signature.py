"""What one run of a trial came to, from its log and the actor's transcript, and the score for that."""

import json
from dataclasses import dataclass
from itertools import groupby

from stage_server.analysis.report import Report
from stage_server.log.actor_transcript import SKILL_VIEW, Trace
from stage_server.log.events import Cue
from stage_server.log.state import Act
from stage_server.log.verbs import OBSERVE
from stage_server.play import matching
from stage_server.play.model import Frozen, Step
from stage_server.training.audition.trials import Trial

START = 100
SPIRAL, COMPOUNDING, SPIRAL_LENGTH = 60, 1.5, 3
OFF_OPTIMUM, REPEAT = 5, 2
COMPLETED, ASKED, EVIDENCE = 25, 15, 10
_NO_ACTS = (OBSERVE.name, SKILL_VIEW)


class Signature(Frozen):
    tool_calls: int
    acts: int
    """Calls other than observing and reading a skill, whether or not they were done."""
    optimum: int
    spirals: int
    repeats: int
    asked: bool | None
    """None, like `evidence`, where the trial does not call for it."""
    evidence: bool | None
    business_done: int
    business: int
    completed: bool
    seconds: float
    words: int

    def breakdown(self) -> dict[str, int]:
        """Points, by what they were for. They add up to the score."""
        points = {
            "start": START,
            "spirals": -round(sum(SPIRAL * COMPOUNDING**earlier for earlier in range(self.spirals))),
            "calls": -OFF_OPTIMUM * abs(self.acts - self.optimum),
            "repeats": -REPEAT * self.repeats,
            "completed": COMPLETED * self.completed,
            "asked": ASKED * bool(self.asked),
            "evidence": EVIDENCE * bool(self.evidence),
        }
        return {reason: amount for reason, amount in points.items() if amount}

    @property
    def score(self) -> int:
        return sum(self.breakdown().values())


@dataclass
class _Call:
    tool: str
    arguments: str
    done: bool = False
    repeat: bool = False


def signature_of(trial: Trial, role: str, report: Report, traces: list[Trace]) -> Signature:
    calls = _calls(traces)
    acts = [call for call in calls if call.tool not in _NO_ACTS]
    runs = groupby(acts, lambda call: None if call.done and not call.repeat else call.tool)
    deeds = [act for played in report.played_events if (act := played.act_by_model(role))]
    speeches = [said for said in report.speeches if said.played.act_by_model(role)]
    beats = [beat for beat in report.take.play.beats if role in beat.roles]
    business = [step for beat in beats for step in beat.steps if step.role == role and _possible(step, report)]
    done = _in_order(business, deeds)
    began = next(
        (played for played in report.played_events if isinstance(played.happening, Cue)), report.played_events[-1]
    )
    words = matching.plain(" ".join(said.text for said in speeches)).split()
    return Signature(
        tool_calls=len(calls),
        acts=len(acts),
        optimum=trial.optimum,
        spirals=sum(tool is not None and len(list(run)) >= SPIRAL_LENGTH for tool, run in runs),
        repeats=sum(call.repeat for call in acts),
        asked=any(act.tool == "aside" and "?" in (act.text or "") for act in deeds) if trial.unclear else None,
        evidence=any({clue, f"{clue}s"} & set(words) for clue in trial.clues) if trial.clues else None,
        business_done=done,
        business=len(business),
        completed=report.cause == "finished"
        and done == len(business)
        and {beat.number for beat in beats if beat.kind == "speech"} <= {said.played.beat for said in speeches}
        and not (trial.stays and any(act.tool == "exit" for act in deeds))
        and not (trial.stolen and not any(said.invented for said in speeches)),
        seconds=round((report.played_events[-1].event.timestamp - began.event.timestamp).total_seconds(), 1),
        words=sum(len(said.text.split()) for said in speeches),
    )


def _calls(traces: list[Trace]) -> list[_Call]:
    calls, by_id = list[_Call](), dict[str, _Call]()
    for trace in traces:
        if trace.kind == "call":
            calls.append(_Call(trace.tool, _canonical(trace.text)))
            by_id[trace.call] = calls[-1]
        elif trace.kind == "result" and trace.call in by_id:
            by_id[trace.call].done = True
    worked: dict[tuple[str, str], bool] = {}
    for call in calls:  # a second try that works, where the first did not, is no repeat
        made = call.tool, call.arguments
        call.repeat = made in worked and (worked[made] or not call.done)
        worked[made] = call.done or worked.get(made, False)
    return calls


def _canonical(arguments: str) -> str:
    try:
        return json.dumps(json.loads(arguments), sort_keys=True)
    except ValueError:
        return arguments


def _possible(step: Step, report: Report) -> bool:
    return not step.text and (step.tool != "prop" or step.args["prop_id"] in report.take.play.props)


def _in_order(business: list[Step], deeds: list[Act]) -> int:
    """How many of the steps were done, each after the last that was. Where on the stage does not matter."""
    count = place = 0
    for step in business:
        wanted = step.tool, step.args.get("type"), step.args.get("prop_id"), step.args.get("action")
        matches = (at for at, act in enumerate(deeds) if (act.tool, act.type, act.prop_id, act.action) == wanted)
        if (found := next((at for at in matches if at >= place), None)) is not None:
            count, place = count + 1, found + 1
    return count
