"""How the stand-in model takes notes, leads a company and auditions. Like its acting, it follows from each request."""

import json
import re

from tests.support.acting import OBSERVE, PREFIX, Reply, act, prompt_of, role_of, text_of


def system_of(request):
    return text_of(request["messages"][0])


def tools_of(request):
    return {tool["function"]["name"] for tool in request.get("tools") or []}


def skills_of(request):
    return re.findall(r"^ {4}- ([\w-]+)", system_of(request).partition("<available_skills>")[2], re.MULTILINE)


def job_of(request):
    return "take" if f"{PREFIX}observe" in tools_of(request) else "notes" if tools_of(request) else "lead"


def learn(request, otherwise=act):
    """An actor who opens every skill that it has before it plays, and writes down what it is told."""
    if job_of(request) != "take":
        return take_notes(request) if job_of(request) == "notes" else lead(request)
    if unread := [name for name in skills_of(request) if f"# Your skill {name}," not in prompt_of(request)]:
        return Reply([("skill_view", {"name": name}) for name in unread])
    return otherwise(request)


def skill(name, body):
    return f"---\nname: {name}\ndescription: How to {name.replace('-', ' ')}.\n---\n\n{body}\n"


def take_notes(request):
    """Every actor learns to breathe, and one skill of its company's own. Only Blitz goes on to revise the first."""
    if request["messages"][-1]["role"] == "tool":
        return Reply(prose="Noted.")
    note = re.search(r"for you alone\n\n(.*)", prompt_of(request))
    lesson = note[1] if note else "I said " + re.search(r"delivered: (\d+)", prompt_of(request))[1] + " lines."
    calls = [("memory", {"action": "add", "target": "memory", "content": lesson})]
    blitz, known = "plays for laughs" in system_of(request), skills_of(request)
    for name, body in {"breathe": "In, then out.", "top-a-heckle" if blitz else "give-a-cue": "Wait. Then do."}.items():
        if name not in known:
            calls.append(("skill_manage", {"action": "create", "name": name, "content": skill(name, body)}))
    if blitz and "breathe" in known:
        patch = {"old_string": "In, then out.", "new_string": "In, then out.\nBut faster."}
        calls.append(("skill_manage", {"action": "patch", "name": "breathe", **patch}))
    return Reply([call for call in calls if call[0] in tools_of(request)])


def lead(request):
    prompt = prompt_of(request)
    scenes = re.findall(r"^- ([\w-]+) \(rehearsals so far: (\d+)\)", prompt, re.MULTILINE)
    company, number = re.search(r"the company (\w+).*?round (\d+)", prompt).groups()
    notes = {
        role: f"{company} round {number}: louder, {role}." for role in re.findall(r'"([\w-]+)": "the note"', prompt)
    }
    answer = {"scene": min(scenes, key=lambda scene: int(scene[1]))[0], "notes": notes}
    return Reply(prose=f"Right, everyone.\n```json\n{json.dumps(answer)}\n```")


def careful(request):
    """It uses what it hears, asks when it is puzzled, and does not repeat a line that has been stolen."""
    reply, heard = act(request), prompt_of(request)
    cue = heard.rpartition("Your cue")[2]
    if len(reply.calls) < 2:
        return reply
    if "the usual thing" in cue:
        return Reply([(f"{PREFIX}aside", {"text": "Which other one?"}), *reply.calls])
    lines = {
        "greets the reader": "Delighted, Mistress Parsnip. I have heard so much about you.",
        "the number": "Seventeen. I made it exactly the same." if "seventeen" in heard else "Some.",
        "The butler did it": "Thank you, madam, I had been saving that for the end of the evening.",
    }
    line = next((line for words, line in lines.items() if words in cue), None)
    return Reply([(f"{PREFIX}say", {"text": line}), OBSERVE]) if line else reply


def spiralling(request):
    """At every cue it hunts for three props that do not exist, and then recites."""
    reply = act(request)
    hunt = [(f"{PREFIX}prop", {"prop_id": f"{thing}-{len(prompt_of(request))}"}) for thing in ("hat", "cane", "goat")]
    return Reply([*hunt, *reply.calls]) if len(reply.calls) > 1 else reply


def calls_for_job(stand_in, job, role=None):
    asked = (call.request for call in stand_in.calls)
    return [request for request in asked if job_of(request) == job and role in (None, role_of(request))]
