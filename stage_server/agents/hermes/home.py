"""Write an agent's `HERMES_HOME`. It holds a soul, a config and perhaps some skills, and never a key."""

import json
import shutil
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from stage_server.agents.hermes.install import pinned_version
from stage_server.agents.keys import ENDPOINT_KEY
from stage_server.agents.models import Model
from stage_server.bundled import CAST
from stage_server.files import write_files
from stage_server.play.skills import Skill, skill_files
from stage_server.text_files import read_text

URL_VARIABLE = "STAGE_URL"
"""The environment variable that gives an agent the stage's address."""
TOKEN_VARIABLE = "STAGE_TOKEN"
"""The environment variable that gives an agent its seat's token."""
SOUL = "SOUL.md"
MEMORIES = ("memories/MEMORY.md", "memories/USER.md")
"""The files in a home that hold an agent's memory. A model may file a note under either."""
MEMORY_CHARACTERS = 2200
"""The most characters that Hermes keeps in an agent's memory."""
OWN_SKILLS = "skills"
"""The folder in a home for the skills that are the agent's own."""
LENT_SKILLS = "lent-skills"
"""The folder in a home for copies of the play's skills.

They are copied since Hermes lets an agent rewrite a skill wherever it lives.
"""


@dataclass(frozen=True)
class AgentProfile:
    """The soul and skills to write into an agent's home, and whether it keeps a memory and connects to a stage."""

    soul: str
    remembers: bool = False
    """Whether Hermes's memory is switched on."""
    lent_skills: dict[str, Skill] = field(default_factory=dict)
    """The skills that the agent is given and does not own, such as the play's, by name."""
    switched_off: Collection[str] = ()
    """The names of the skills that the agent may not use."""
    acts: bool = True
    """Whether the agent is connected to a stage. A critic is not."""


def write_home(
    home: Path,
    profile: AgentProfile,
    model: Model,
    *,
    has_key: bool,
    key_variable: str = ENDPOINT_KEY,
    url: str = f"${{{URL_VARIABLE}}}",
    token: str = f"${{{TOKEN_VARIABLE}}}",
) -> None:
    """Write an agent's config, soul and lent skills in its home, and leave its memory and its own skills as they are.

    `has_key` says that a custom endpoint has a key, which Hermes will read from `key_variable`. The stage's `url` and
    `token` come from the environment unless they are given.
    """
    config = yaml.safe_load(read_text(CAST / "hermes.yaml"))
    config["model"] |= {"provider": model.provider, "default": model.slug}
    if model.base_url:
        del config["agent"]["reasoning_effort"]  # an endpoint may refuse it for a model that does not reason
        config["model"]["base_url"] = model.base_url
        if has_key:
            config["model"]["api_key"] = f"${{{key_variable}}}"
    config["mcp_servers"]["stage"] |= {"url": url, "headers": {"Authorization": f"Bearer {token}"}}
    config["memory"] |= {"memory_enabled": profile.remembers, "user_profile_enabled": profile.remembers}
    disabled = [name for name in profile.switched_off if "$" not in name]  # Hermes would expand a variable
    config["skills"] |= {"external_dirs": [LENT_SKILLS], "disabled": disabled}
    if not profile.acts:
        del config["mcp_servers"]
    context_length = config["model"]["context_length"]
    files = {
        "config.yaml": yaml.safe_dump(config, sort_keys=False),
        SOUL: f"{profile.soul}\n",
        ".no-bundled-skills": "",
        # Hermes fetches these three unless it finds them fresh. It needs nothing from them.
        ".update_check": json.dumps({"ts": time.time(), "behind": 0, "rev": None, "ver": pinned_version()}),
        "models_dev_cache.json": json.dumps({"theater": {"models": {}}}),
        "cache/openrouter_model_metadata.json": json.dumps(
            {slug: {"context_length": context_length, "pricing": {}} for slug in (model.slug, *model.fallbacks)}
        ),
    }
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    shutil.rmtree(home / LENT_SKILLS, ignore_errors=True)
    write_files(home / LENT_SKILLS, skill_files(profile.lent_skills))
    write_files(home, files)
