"""How the stand-in model acts. It sees one request, and nothing of the stage or the play but what that holds."""

import json
import re
from dataclasses import dataclass, field

PREFIX = "mcp__stage__"
OBSERVE = (f"{PREFIX}observe", {})


@dataclass
class Reply:
    calls: list = field(default_factory=list)
    prose: str = ""
    status: int = 200
    stream: str = "whole"
    """Or `broken` by an error in its middle, `stalled`, or `unmetered`: with no word of its tokens."""
    memo: str = ""
    """Goes into the ids of the calls, and so comes back in later requests."""


def text_of(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


def prompt_of(request):
    return next(text_of(message) for message in request["messages"] if message["role"] == "user")


def role_of(request):
    return re.search(r"Your seat is ([\w-]+)", prompt_of(request))[1]


def reports(request):
    """What the stage has answered, out of Hermes's wrapping."""
    found = (re.search(r'\{"result": .*\}', text_of(m)) for m in request["messages"] if m["role"] == "tool")
    return [json.loads(match[0])["result"] for match in found if match]


def script_of(request):
    script = prompt_of(request).partition("# The script")[2]
    return {int(number): line for number, line in re.findall(r"^(\d+)\. (.*)$", script, re.MULTILINE)}


def pieces(line):
    """A line of the script as (speaker, words) and (None, direction), in order."""
    speaker = None
    for direction, label, words in re.findall(r"\[(.*?)\]|\b([A-Z]{3,}): |((?:(?!\b[A-Z]{3,}: )[^\[])+)", line):
        speaker = label or speaker
        if direction:
            yield None, direction
        elif words.strip():
            yield speaker, words.strip()


def calls_for(line, court):
    calls = []
    for speaker, words in pieces(line):
        if speaker and court:
            calls.append((f"{PREFIX}heckle", {"text": words, "from": speaker.lower()}))
        elif speaker:
            calls.append((f"{PREFIX}say", {"text": words.replace(" / ", "\n")}))
        else:
            for tool, args in re.findall(r"(\w+)\((.*?)\)", words):
                calls.append((PREFIX + tool, dict(re.findall(r"(\w+)=([\w.-]+)", args))))
    return calls


def act(request):
    """A sound actor: it plays its cues from the script in its prompt, and takes about half of its chances."""
    heard, court = reports(request), role_of(request) == "court"
    if not heard or request["messages"][-1]["role"] == "user":
        return Reply([OBSERVE])
    if heard[-1].startswith("Curtain:"):
        return Reply(prose="Good night.")
    if "Nobody will tell you your cue" in prompt_of(request):
        return find_own_cue(request, "\n".join(heard).split("\n"), court)
    cue = re.search(r"^Your cue \((\d+)\):", heard[-1], re.MULTILINE)
    chance = "Not your cue, but" in heard[-1] and len(heard[-1]) % 2 == 0
    if court and (cue or chance):
        voices = re.findall(r"\w+", re.search(r"you speak as (.*?)\.", prompt_of(request))[1].replace(" and ", " "))
        last_words = " ".join(heard[-1].partition("On stage:")[0].split()[-3:])
        heckle = {"text": f"Did he say '{last_words}'?", "from": voices[len(heard) // 2 % len(voices)]}
        return Reply([(f"{PREFIX}heckle", heckle), OBSERVE])
    if cue:
        return Reply([*calls_for(script_of(request)[int(cue[1])], court), OBSERVE])
    if chance and "heckles:" in heard[-1] and re.search(rf"\({role_of(request)}\)|On stage:.*Pyramus", heard[-1]):
        return Reply([(f"{PREFIX}aside", {"text": "I heard that."}), OBSERVE] if on_stage(request) else [OBSERVE])
    return Reply([OBSERVE])


def own_names(request):
    names = re.search(r"you (?:play|speak as) (.*?)\.", prompt_of(request))[1]
    return re.split(r", | and ", names)


def on_stage(request):
    present = re.search(r"^On stage: (.*)$", reports(request)[-1], re.MULTILINE)[1]
    return any(name in present for name in own_names(request))


def find_own_cue(request, log, court):
    """With no prompter: play my next beat once the log holds the end of the last speech, and any business since."""
    script, mine = script_of(request), {name.upper() for name in own_names(request)}
    ids = [call["id"] for message in request["messages"] for call in message.get("tool_calls") or []]
    played = max([0, *(int(memo) for id_ in ids if (memo := id_.rpartition("_")[2]))])
    events = [line for line in log if line.startswith("#")]
    position, business = -1, 0
    for number, line in script.items():
        spoken = [(speaker, words) for speaker, words in pieces(line) if speaker]
        if number > played and (spoken[0][0] in mine if spoken else calls_for(line, court)):
            if len(events) - 1 - position < business:
                break
            return Reply([*calls_for(line, court), OBSERVE], memo=str(number))
        if not spoken:
            business += 1
            continue
        position, business = (
            next((i for i, e in enumerate(events) if i > position and e.endswith(spoken[-1][1][-24:])), None),
            0,
        )
        if position is None:
            break
    return Reply([OBSERVE])
