"""Write an actor's `HERMES_HOME`. It holds a soul and a config, and never a key."""

import json
import time
from pathlib import Path

import yaml

from stage_server.actors.casting import Model
from stage_server.actors.hermes.install import pinned_version
from stage_server.actors.keys import ENDPOINT_KEY
from stage_server.bundled import CAST
from stage_server.text import read_text

URL_VARIABLE = "STAGE_URL"
TOKEN_VARIABLE = "STAGE_TOKEN"
QUIET = {"HERMES_DISABLE_LAZY_INSTALLS": "1", "AWS_EC2_METADATA_DISABLED": "true"}
"""Environment that keeps Hermes from reaching for anything but its model."""


def write_home(
    home: Path,
    soul: str,
    model: Model,
    *,
    keyed: bool,
    url: str = f"${{{URL_VARIABLE}}}",
    token: str = f"${{{TOKEN_VARIABLE}}}",
) -> None:
    """`keyed` says that a custom endpoint has a key. The stage's address comes from the environment unless given."""
    config = yaml.safe_load(read_text(CAST / "hermes.yaml"))
    config["model"] |= {"provider": model.provider, "default": model.slug}
    if model.base_url:
        del config["agent"]["reasoning_effort"]  # an endpoint may refuse it for a model that does not reason
        config["model"] |= {"base_url": model.base_url} | ({"api_key": f"${{{ENDPOINT_KEY}}}"} if keyed else {})
    config["mcp_servers"]["stage"] |= {"url": url, "headers": {"Authorization": f"Bearer {token}"}}
    files = {
        "config.yaml": yaml.safe_dump(config, sort_keys=False),
        "SOUL.md": f"{soul}\n",
        ".no-bundled-skills": "",
        # Hermes fetches these three unless it finds them fresh. It needs nothing from them.
        ".update_check": json.dumps({"ts": time.time(), "behind": 0, "rev": None, "ver": pinned_version()}),
        "models_dev_cache.json": json.dumps({"theater": {"models": {}}}),
        "cache/openrouter_model_metadata.json": json.dumps(
            {model.slug: {"context_length": config["model"]["context_length"], "pricing": {}}}
        ),
    }
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    (home / "cache").mkdir(exist_ok=True)
    for name, text in files.items():
        (home / name).write_text(text, "utf-8")
