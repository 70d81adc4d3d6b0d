"""Hold a council. Each critic is an agent in a home of its own, and knows only what a phase's prompt shows it."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel

from stage_server.agents.budget import Budget
from stage_server.agents.connection import ModelConnection
from stage_server.agents.estimates import Estimate, estimate_call, total
from stage_server.agents.hermes.driver.context import tokens_in
from stage_server.agents.hermes.home import AgentProfile, write_home
from stage_server.agents.hermes.jobs import Job
from stage_server.agents.hermes.runner import Agent
from stage_server.bundled import CAST
from stage_server.errors import TheaterError
from stage_server.parallel import run_all
from stage_server.play.manifest import RunnerLimits
from stage_server.template import fill
from stage_server.text import read_text
from stage_server.training.council.replies import ALONE, SHAPES, Estimates, Landscape, Mode, Panel, Persona, count_of
from stage_server.training.council.reviewed_takes import ReviewedTakes
from stage_server.training.offstage_jobs import Answer, ask

M = TypeVar("M", bound=BaseModel)
_LONGEST_REPLY = 6144
_INSTRUCTION_TOKENS = 500
_REPLY_TOKENS = 250


@dataclass
class Critic:
    persona: Persona
    said: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By phase, with its citations checked."""
    lost: str | None = None
    """In which phase, and why."""


class Debate:
    def __init__(
        self,
        question: str,
        context: str,
        mode: Mode,
        reviewed: ReviewedTakes,
        connection: ModelConnection,
        folder: Path,
    ) -> None:
        self.question, self.mode, self.reviewed, self.connection = question, mode, reviewed, connection
        self.panel = Panel(critics=[])
        self.critics: list[Critic] = []
        self.landscape: Landscape | None = None
        self._folder, self._agents = folder, list[Agent]()
        cites = bool(reviewed.takes)
        brief = fill("council/brief", question=question, context=context, takes=reviewed.briefs, cites=cites)
        self._facts = {"brief": brief, "cites": cites}

    def estimate(self) -> Estimate:
        """What it is likely to cost, with the most critics that the mode allows."""
        count, brief = self.mode.most, tokens_in(str(self._facts["brief"])) + _INSTRUCTION_TOKENS
        seen = [done * (1 if phase in ALONE else count) for done, phase in enumerate(self.mode.phases)]
        reads = [0, *seen * count, len(seen) * count]
        return total(
            estimate_call(self.connection, brief + replies * _REPLY_TOKENS, _REPLY_TOKENS) for replies in reads
        )

    async def hold(self, budget: Budget, tell: Callable[[str], None]) -> Literal["finished", "cost"]:
        """Gives `finished` or `cost`. Raises TheaterError if there is nobody left to debate, or no landscape."""
        try:
            chair = self._hire("chair", read_text(CAST / "council" / "chair.md"), budget)
            prompt = fill(
                "council/compose", **self._facts, count=count_of(self.mode), estimates="estimates" in self.mode.phases
            )
            panel = await self._ask(chair, "compose", prompt, Panel, lambda panel: panel.check(self.mode))
            if panel.reply is None:
                return _stop(panel, "No council could be composed.")
            self.panel, self.critics = panel.reply, list(map(Critic, panel.reply.critics))
            tell(f"The council: {', '.join(critic.persona.name for critic in self.critics)}.")
            agents = [
                self._hire(f"critic-{number}", fill("council/soul", **dict(critic.persona)), budget)
                for number, critic in enumerate(self.critics, 1)
            ]
            for place, phase in enumerate(self.mode.phases, 1):
                tell(f"Phase {place} of {len(self.mode.phases)}: {phase}.")
                sitting = [(each, agent) for each, agent in zip(self.critics, agents, strict=True) if not each.lost]
                if not await self._phase(phase, sitting, tell):
                    return "cost"
            tell("The chair draws the landscape.")
            prompt = fill("council/landscape", **self._facts, record=_record(self.critics))
            drawn = await self._ask(chair, "landscape", prompt, Landscape)
            self.landscape = drawn.reply
            return "finished" if drawn.reply else _stop(drawn, "The chair drew no landscape.")
        finally:
            await run_all(agent.close() for agent in self._agents)

    async def _phase(self, phase: str, sitting: list[tuple[Critic, Agent]], tell: Callable[[str], None]) -> bool:
        """False if the money ran out. Every prompt is written before any critic answers."""
        alone, quantities = phase in ALONE, [dict(each) for each in self.panel.quantities]
        facts = self._facts | {phase: True, "phase": phase, "alone": alone, "quantities": quantities}
        prompts = [
            fill("council/critic", **facts, **dict(critic.persona), record=_record([critic] if alone else self.critics))
            for critic, _ in sitting
        ]

        def check(reply: BaseModel) -> None:
            if isinstance(reply, Estimates) and len(reply.estimates) != len(quantities):
                raise ValueError(f"it needs exactly {len(quantities)} estimates")

        async def hear(critic: Critic, agent: Agent, prompt: str) -> bool:
            answer = await self._ask(agent, phase, prompt, SHAPES[phase], check)
            if answer.reply is not None:
                critic.said[phase] = self.reviewed.checked(answer.reply.model_dump())
            elif answer.ending.how != "cost":
                critic.lost = f"It failed twice in the phase '{phase}'. {answer.ending.text}"
                tell(f"{critic.persona.name} is lost. {critic.lost}")
            return answer.ending.how != "cost"

        paid = all(await run_all(hear(*each, prompt) for each, prompt in zip(sitting, prompts, strict=True)))
        if paid and sum(not critic.lost for critic in self.critics) < 2:
            raise TheaterError(
                "Fewer than two critics are left, so there is no landscape.", advice="Try another {model}."
            )
        return paid

    def _hire(self, name: str, soul: str, budget: Budget) -> Agent:
        connection, home = self.connection, self._folder / name
        write_home(home, AgentProfile(soul.strip(), acts=False), connection.model, keyed=bool(connection.credentials))
        self._agents.append(Agent(name, connection, home, budget, RunnerLimits()))
        return self._agents[-1]

    async def _ask(
        self, agent: Agent, session: str, prompt: str, shape: type[M], check: Callable[[M], None] = lambda _: None
    ) -> Answer[M]:
        return await ask(
            agent, Job(session, prompt, reply_tokens=_LONGEST_REPLY), agent.home / "transcript.jsonl", shape, check
        )


def _record(critics: list[Critic]) -> str:
    return "\n\n".join(
        "\n".join(
            [
                f"## {critic.persona.name}",
                *(f"{phase}: {json.dumps(said, ensure_ascii=False)}" for phase, said in critic.said.items()),
            ]
        )
        for critic in critics
        if critic.said
    )


def _stop(answer: Answer[Any], what: str) -> Literal["cost"]:
    if answer.ending.how != "cost":
        raise TheaterError(f"{what} {answer.ending.text}")
    return "cost"
