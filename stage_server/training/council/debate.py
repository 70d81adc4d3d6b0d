"""Run a council's debate, phase by phase. Each critic is an agent in its own home, and knows only its prompts."""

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
from stage_server.agents.hermes.jobs import Job, JobResult
from stage_server.agents.hermes.runner import Agent
from stage_server.agents.offstage_jobs import AskResult, ask_for_json
from stage_server.bundled import CAST
from stage_server.errors import TheaterError
from stage_server.parallel import run_all
from stage_server.play.manifest import RunnerLimits
from stage_server.template import fill
from stage_server.text_files import read_text
from stage_server.training.council.replies import (
    PHASES_WORKED_ALONE,
    REPLY_SHAPES,
    Landscape,
    Mode,
    Panel,
    Persona,
    QuantityEstimates,
)
from stage_server.training.council.reviewed_takes import ReviewedTakes

M = TypeVar("M", bound=BaseModel)
_MOST_REPLY_TOKENS = 6144
_INSTRUCTION_TOKENS = 500
"""For the estimate of cost: about how many tokens a prompt has besides the question, the takes and earlier replies."""
_TYPICAL_REPLY_TOKENS = 250


@dataclass
class Critic:
    """One member of a council, and what it has said so far."""

    persona: Persona
    said: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The critic's JSON reply for each phase, by the phase's name. Cited events that do not exist are marked so."""
    lost: str | None = None
    """In which phase it dropped out, and why. None while it is still in the debate."""


class Debate:
    """One council's debate of a question.

    `hold` runs it, and fills in `panel` (who the critics are), `critics` (what each said) and `landscape` (the chair's
    summing-up).
    """

    def __init__(
        self,
        question: str,
        context: str,
        mode: Mode,
        reviewed: ReviewedTakes,
        connection: ModelConnection,
        folder: Path,
    ) -> None:
        """Prepare the debate. `context` is more for the critics to read, and the agents' homes will go in `folder`."""
        self.question = question
        self.mode = mode
        self.reviewed = reviewed
        self.connection = connection
        self.panel = Panel(critics=[])
        self.critics: list[Critic] = []
        self.landscape: Landscape | None = None
        self._folder = folder
        self._agents: list[Agent] = []
        cites = bool(reviewed.takes)
        brief = fill("council/brief", question=question, context=context, takes=reviewed.prompt_values, cites=cites)
        self._shared_values = {"brief": brief, "cites": cites}
        """The values that every prompt's template is given."""

    def estimate(self) -> Estimate:
        """What the debate is likely to cost, with the most critics that the mode allows."""
        critics = self.mode.most
        phases = self.mode.phases
        brief_tokens = tokens_in(str(self._shared_values["brief"])) + _INSTRUCTION_TOKENS
        read_by_one_critic = [
            earlier_phases if phase in PHASES_WORKED_ALONE else earlier_phases * critics
            for earlier_phases, phase in enumerate(phases)
        ]
        # How many replies each call reads. The chair reads none to invent the critics, and all of them to sum up.
        replies_read = [0, *read_by_one_critic * critics, len(phases) * critics]
        return total(
            estimate_call(self.connection, brief_tokens + replies * _TYPICAL_REPLY_TOKENS, _TYPICAL_REPLY_TOKENS)
            for replies in replies_read
        )

    async def hold(self, budget: Budget, tell: Callable[[str], None]) -> Literal["finished", "cost"]:
        """Run the debate: the chair invents the critics, they reply in each phase, and the chair sums up.

        Returns `finished`, or `cost` if the money runs out first. `tell` is given each line of progress. Raises
        TheaterError if the chair fails, or too few critics are left.
        """
        mode = self.mode
        try:
            chair = self._hire("chair", read_text(CAST / "council" / "chair.md"), budget)
            prompt = fill(
                "council/compose", **self._shared_values, count=mode.size_in_words, estimates="estimates" in mode.phases
            )
            composed = await self._ask(chair, "compose", prompt, Panel, lambda panel: panel.check(mode))
            if composed.reply is None:
                _raise_unless_out_of_money(composed.ending, "No council could be composed.")
                return "cost"
            self.panel = composed.reply
            self.critics = [Critic(persona) for persona in self.panel.critics]
            tell(f"The council: {', '.join(critic.persona.name for critic in self.critics)}.")
            members = [
                (critic, self._hire(f"critic-{number}", fill("council/soul", **dict(critic.persona)), budget))
                for number, critic in enumerate(self.critics, 1)
            ]
            for place, phase in enumerate(mode.phases, 1):
                tell(f"Phase {place} of {len(mode.phases)}: {phase}.")
                remaining = [(critic, agent) for critic, agent in members if not critic.lost]
                within_budget = await self._run_phase(phase, remaining, tell)
                if not within_budget:
                    return "cost"
            tell("The chair draws the landscape.")
            prompt = fill("council/landscape", **self._shared_values, record=_written_record(self.critics))
            drawn = await self._ask(chair, "landscape", prompt, Landscape)
            if drawn.reply is None:
                _raise_unless_out_of_money(drawn.ending, "The chair drew no landscape.")
                return "cost"
            self.landscape = drawn.reply
            return "finished"
        finally:
            await run_all(agent.close() for agent in self._agents)

    async def _run_phase(self, phase: str, members: list[tuple[Critic, Agent]], tell: Callable[[str], None]) -> bool:
        """Ask these critics, all at once, for their replies in one phase, and return False if the money ran out.

        Every prompt is written before any critic answers. A critic that gives no usable reply drops out. Raises
        TheaterError if fewer than two critics are left.
        """
        turns = [(critic, agent, self._critic_prompt(critic, phase)) for critic, agent in members]
        quantities = len(self.panel.quantities)

        def check(reply: BaseModel) -> None:
            if isinstance(reply, QuantityEstimates) and len(reply.estimates) != quantities:
                raise ValueError(f"it needs exactly {quantities} estimates")

        async def hear(critic: Critic, agent: Agent, prompt: str) -> JobResult:
            asked = await self._ask(agent, phase, prompt, REPLY_SHAPES[phase], check)
            if asked.reply is not None:
                critic.said[phase] = self.reviewed.check_citations(asked.reply.model_dump())
            elif asked.ending.how != "cost":
                critic.lost = f"It failed twice in the phase '{phase}'. {asked.ending.text}"
                tell(f"{critic.persona.name} is lost. {critic.lost}")
            return asked.ending

        endings = await run_all(hear(critic, agent, prompt) for critic, agent, prompt in turns)
        if any(ending.how == "cost" for ending in endings):
            return False
        if sum(not critic.lost for critic in self.critics) < 2:
            raise TheaterError(
                "Fewer than two critics are left, so there is no landscape.", advice="Try another {model}."
            )
        return True

    def _critic_prompt(self, critic: Critic, phase: str) -> str:
        """Write a critic's prompt for a phase, with as much of the debate so far as the phase lets it see."""
        alone = phase in PHASES_WORKED_ALONE
        return fill(
            "council/critic",
            **self._shared_values,
            **dict(critic.persona),
            **{phase: True},  # the template has a section for each phase
            phase=phase,
            alone=alone,
            quantities=[dict(quantity) for quantity in self.panel.quantities],
            record=_written_record([critic] if alone else self.critics),
        )

    def _hire(self, name: str, soul: str, budget: Budget) -> Agent:
        """Make an agent with this soul, in a home of its own. It is closed when the debate ends."""
        connection = self.connection
        home = self._folder / name
        write_home(home, AgentProfile(soul.strip(), acts=False), connection.model, has_key=bool(connection.credentials))
        agent = Agent(name, connection, home, budget, RunnerLimits())
        self._agents.append(agent)
        return agent

    async def _ask(
        self, agent: Agent, session: str, prompt: str, shape: type[M], check: Callable[[M], None] = lambda _: None
    ) -> AskResult[M]:
        """Ask an agent for JSON of this shape, keeping the transcript in its home."""
        job = Job(session, prompt, reply_tokens=_MOST_REPLY_TOKENS)
        return await ask_for_json(agent, job, agent.home / "transcript.jsonl", shape, check)


def _written_record(critics: list[Critic]) -> str:
    """All that these critics have said, for a prompt: a heading for each, and a line of JSON for each phase."""
    sections = []
    for critic in critics:
        if critic.said:
            replies = [f"{phase}: {json.dumps(reply, ensure_ascii=False)}" for phase, reply in critic.said.items()]
            sections.append("\n".join([f"## {critic.persona.name}", *replies]))
    return "\n\n".join(sections)


def _raise_unless_out_of_money(ending: JobResult, failure: str) -> None:
    """Raise TheaterError, with the `failure` and its reason, unless the chair gave no reply for lack of money."""
    if ending.how != "cost":
        raise TheaterError(f"{failure} {ending.text}")
