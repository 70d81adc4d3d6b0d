"""How the stand-in model acts. It sees one request, and nothing of the stage or the play but what that holds."""

import json
import re
import zlib
from dataclasses import dataclass, field

from stage_server.log.verbs import REACTIONS

PREFIX = "mcp__stage__"
NOW = "# Now: what observe reports\n\n"
OBSERVE = (f"{PREFIX}observe", {})
REACT = f"{PREFIX}react"


@dataclass
class Reply:
    calls: list = field(default_factory=list)
    prose: str = ""
    """Or with an error's status, its message."""
    status: int = 200
    ending: str = "whole"
    """Or `broken` by an error in its middle, `truncated` at the limit on its length, `stalled` for ever, or
    `unmetered`: with no word of its tokens. An error that is `late` comes in the body of a 200."""
    headers: dict = field(default_factory=dict)
    metadata: dict = field(default_factory=dict)
    """An error's."""
    rewrite: object = None
    """Changes the message before it is sent, as a faulty server would."""


def text_of(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


def prompt_of(request):
    return next(text_of(message) for message in request["messages"] if message["role"] == "user")


def role_of(request):
    return re.search(r"Your seat is ([\w-]+)", prompt_of(request))[1]


def reports(request):
    """What `observe` has reported. The theater's own actors are shown only the latest, and a guest has all its own."""
    if NOW in prompt_of(request):
        return [prompt_of(request).partition(NOW)[2]]
    found = (re.search(r'\{"result": .*\}', text_of(m)) for m in request["messages"] if m["role"] == "tool")
    return [json.loads(match[0])["result"] for match in found if match]


def script_of(request):
    script = prompt_of(request).rpartition("# The script")[2]
    return {int(number): line for number, line in re.findall(r"^(\d+)\. (.*)$", script, re.MULTILINE)}


def replies_in(request):
    """How many times the model has already replied in this turn."""
    return sum(message["role"] == "assistant" for message in request["messages"])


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
    if not heard:
        return Reply([OBSERVE])
    if heard[-1].startswith("Curtain:"):
        return Reply(prose="Good night.")
    if "Nobody will tell you your cue" in prompt_of(request):
        return find_own_cue(request, court)
    cue = re.search(r"^Your cue \((\d+)\):", heard[-1], re.MULTILINE)
    chance = "Not your cue, but" in heard[-1] and len(heard[-1]) % 2 == 0
    if court and (cue or chance):
        voices = re.findall(r"\w+", re.search(r"you speak as (.*?)\.", prompt_of(request))[1].replace(" and ", " "))
        last_words = " ".join(heard[-1].partition("On stage:")[0].split()[-3:])
        heckle = {"text": f"Did he say '{last_words}'?", "from": voices[len(heard[-1]) % len(voices)]}
        return Reply([*reaction_to(heard[-1]), (f"{PREFIX}heckle", heckle), OBSERVE])
    if court:
        return Reply([*reaction_to(heard[-1]), OBSERVE])
    if cue:
        return Reply([*calls_for(script_of(request)[int(cue[1])], court), OBSERVE])
    if chance and on_stage(request):
        return Reply([(f"{PREFIX}aside", {"text": "I heard that."}), OBSERVE])
    return Reply([OBSERVE])


def reaction_to(report):
    """The court's reaction to about one report in three, as a list of one call or none."""
    chosen = zlib.crc32(report.encode()) % (3 * len(REACTIONS))
    return [(REACT, {"type": list(REACTIONS)[chosen]})] if chosen < len(REACTIONS) else []


def one_call_a_reply(request):
    """The sound actor, on a model that cannot put two calls in one reply."""
    calls = [call for call in act(request).calls if call[0] != REACT]
    return Reply([calls[min(replies_in(request), len(calls) - 1)]])


def own_names(request):
    names = re.search(r"you (?:play|speak as) (.*?)\.", prompt_of(request))[1]
    return re.split(r", | and ", names)


def on_stage(request):
    present = re.search(r"^On stage: (.*)$", reports(request)[-1], re.MULTILINE)[1]
    return any(name in present for name in own_names(request))


def find_own_cue(request, court):
    """With no prompter: play my next beat once I have heard the end of the last speech, and any business since."""
    script, mine = script_of(request), own_names(request)
    earlier = prompt_of(request).partition("# Tonight so far")[2].partition("# The script")[0]
    events = [line for line in f"{earlier}{reports(request)[0]}".split("\n") if line and "On stage:" not in line]
    last_heard, position = 0, -1
    for number, line in script.items():
        if spoken := [words for speaker, words in pieces(line) if speaker]:
            ending = spoken[-1][-24:]
            heard_at = next((at for at, event in enumerate(events) if at > position and event.endswith(ending)), None)
            if heard_at is not None:
                last_heard, position = number, heard_at
    deeds = [event for event in events[position + 1 :] if re.match(r"\w+ (\(\w+\) )?[a-z]+(s|s,)( |$)", event)]
    own = sum(deed.startswith(tuple(mine)) for deed in deeds)
    business = 0
    for number, line in script.items():
        speakers, calls = [speaker for speaker, _ in pieces(line) if speaker], calls_for(line, court)
        if number <= last_heard:
            continue
        if speakers:
            is_mine = speakers[0].title() in mine and len(deeds) >= business
            return Reply([*calls, OBSERVE] if is_mine else [OBSERVE])
        if calls and own < len(calls):
            return Reply([*calls, OBSERVE] if len(deeds) >= business else [OBSERVE])
        own, business = own - len(calls), business + 1
    return Reply([OBSERVE])
