"""The stage as an MCP server.

This uses the SDK's low-level server. The high-level one answers a bad argument with `isError`, and three of those in a
row make Hermes block every stage tool for a minute.
"""

from dataclasses import replace
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

from stage_server.live.live_take import LiveTake
from stage_server.log.state import Player
from stage_server.log.verbs import ANY_VERB_TOOL, OBSERVE, Argument, Verb, verbs_of
from stage_server.play.model import Play

SEAT = "theater.seat"
"""The key under which a request's scope holds its take and role, once its token has been checked."""

BRIEF = "role"
"""The name of the tool, and of the prompt, that gives a guest its soul, the rules and the script."""
INSTRUCTIONS = f"You have a seat in a puppet play. Call the tool '{BRIEF}' first, and do as it says."
_ABOUT_BRIEF = "Who you are, the rules of the stage, and the script. Read it before you observe."


def tools_for(play: Play, role: str, player: Player) -> list[types.Tool]:
    """The tools to list for one seat. `prop`, `pause` and `lights` are listed only for a play that has a use for them.

    The schemas are flat, with a type on every property and only strings in enums, since some providers accept nothing
    else.
    """
    names = {"puppet_id": play.roles[role].puppets, "from": play.roles[role].puppets, "prop_id": list(play.props)}
    scripted = {step.tool for beat in play.beats for step in beat.steps}
    needless = ({"pause", "lights"} - scripted) | (set() if play.props else {"prop"})
    verbs = [verb for verb in verbs_of(role) if verb.name not in needless]
    if player == "hermes":
        return [_tool(_slimmed(verb), names) for verb in verbs]
    return guest_tools(verbs, names)


def guest_tools(verbs: list[Verb], names: dict[str, list[str]]) -> list[types.Tool]:
    """The tools to list for a guest: these verbs, `act`, which can do any of them, and `role`, which gives the script.

    `names` has the choices for each argument that names a puppet or a prop, if they are known.
    """
    door = {
        "tool": {"type": "string", "enum": [verb.name for verb in verbs]},
        "args": {"type": "object", "description": "That tool's arguments"},
    }
    schema = {"type": "object", "properties": door, "required": ["tool"]}
    return [
        *(_tool(verb, names) for verb in verbs),
        types.Tool(name=ANY_VERB_TOOL, description="Use any of the other tools through one door.", input_schema=schema),
        types.Tool(name=BRIEF, description=_ABOUT_BRIEF, input_schema={"type": "object", "properties": {}}),
    ]


def _slimmed(verb: Verb) -> Verb:
    """The verb as a Hermes seat sees it: `observe` has no arguments, and only `enter` keeps `puppet_id`.

    Every word of a schema is paid for on every model call.
    """
    if verb is OBSERVE:
        return replace(verb, about="End your turn, or pass.", arguments=())
    needed = [argument for argument in verb.arguments if argument.name != "puppet_id" or verb.name == "enter"]
    return replace(verb, arguments=tuple(needed))


def _tool(verb: Verb, names: dict[str, list[str]]) -> types.Tool:
    """Make a verb's MCP tool. `names` has the choices for each argument that names a puppet or a prop."""
    listed = [argument for argument in verb.arguments if argument.listed]
    schema: dict[str, object] = {"type": "object", "properties": {a.name: _property(a, names) for a in listed}}
    if required := [argument.name for argument in listed if argument.required]:
        schema["required"] = required
    return types.Tool(name=verb.name, description=verb.about, input_schema=schema)


def _property(argument: Argument, names: dict[str, list[str]]) -> dict[str, object]:
    """The JSON schema of one argument: its type, with its choices if it has any, or else its description."""
    kind: dict[str, object] = {"type": "number" if argument.kind == "number" else "string"}
    if choices := names.get(argument.name) or list(argument.choices):
        return kind | {"enum": choices}
    return kind | ({"description": argument.about} if argument.about else {})


def _seat(context: ServerRequestContext[Any]) -> tuple[LiveTake, str]:
    """The running take and the role that this request's token belongs to."""
    assert context.request is not None
    seat: tuple[LiveTake, str] = context.request.scope[SEAT]
    return seat


async def _list_tools(context: ServerRequestContext[Any], _: object) -> types.ListToolsResult:
    live, role = _seat(context)
    return types.ListToolsResult(tools=tools_for(live.performance.play, role, live.performance.player(role)))


async def _call_tool(context: ServerRequestContext[Any], call: types.CallToolRequestParams) -> types.CallToolResult:
    live, role = _seat(context)
    answer = live.briefs.get(role, "") if call.name == BRIEF else await live.call(role, call.name, call.arguments or {})
    return types.CallToolResult(content=[types.TextContent(text=answer)])


async def _list_prompts(_context: ServerRequestContext[Any], _: object) -> types.ListPromptsResult:
    return types.ListPromptsResult(prompts=[types.Prompt(name=BRIEF, description=_ABOUT_BRIEF)])


async def _get_prompt(context: ServerRequestContext[Any], asked: types.GetPromptRequestParams) -> types.GetPromptResult:
    if asked.name != BRIEF:
        raise MCPError(types.INVALID_PARAMS, f"The only prompt is '{BRIEF}'.")
    live, role = _seat(context)
    brief = types.PromptMessage(role="user", content=types.TextContent(text=live.briefs.get(role, "")))
    return types.GetPromptResult(messages=[brief])


def mcp_server() -> Server[Any]:
    """Make the MCP server. One serves every seat of every take, since each request says whose it is."""
    return Server(
        "stage",
        version=version("hermes-puppet-theater"),
        instructions=INSTRUCTIONS,
        get_tool_input_schema=lambda _: None,  # no argument travels in a header, so spare each call a listing
        on_list_tools=_list_tools,
        on_call_tool=_call_tool,
        on_list_prompts=_list_prompts,
        on_get_prompt=_get_prompt,
    )
