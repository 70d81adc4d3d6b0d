"""How the stand-in model sits on a council. All that a critic writes is signed, so a test can see who has read it."""

import json
import re

from tests.support.acting import Reply, prompt_of

NAMES = ["The Front Row", "The Editor", "The Scholar", "The Box Office", "The Doubter", "The Child", "The Prompter"]
BEFORE = [40, 55, 60, 70, 90, 50, 65]
PROBED = [25, 50, 65, 60, 95, 50, 65]
AFTER = [70, 72, 75, 80, 85, 74, 76]
GUESSES = [150, 400, 180, 120, 200, 90, 170]


def task_of(request):
    return re.search(r"^# Your task: (?:the )?(\w+)", prompt_of(request), re.MULTILINE)[1]


def critic_of(request):
    found = re.search(r"^You are (The [\w ]+)\.", prompt_of(request), re.MULTILINE)
    return found and found[1]


def signature(phase, name):
    return f"({phase} by {name})"


def debate(request, cut=("A@14-40", "card:3:Then it got 'worse'; $HOME", "A@99999", "../secret", "credits")):
    prompt, task, name = prompt_of(request), task_of(request), critic_of(request)
    ids = re.findall(r"\*\* ?(?:\([\w ]+\) )?`#(\d+)`", prompt)
    seen = f" [A@{ids[len(ids) // 3]}]" if ids else ""
    if task == "compose":
        count = int(re.search(r"Compose (\d)", prompt)[1])
        traits = {"background": "Forty years in the stalls.", "bias": "Shorter is better.", "method": "Counts laughs."}
        critics = [{"name": each, **traits} for each in NAMES[:count]]
        return _sent({"critics": critics, "quantities": [{"what": "The best length", "unit": "seconds"}]})
    if task == "landscape":
        parts = {
            "shared_concerns": [f"All think that the opening is slow{seen}.", "Nobody has heard it with sound."],
            "disagreements": ["The Editor would lose the wall, which The Scholar calls the heart of it [A@99999]."],
            "assumptions": ["That viewers know the play. <img src=x onerror='globalThis.hacked=1'>"],
            "evidence_gaps": [],
            "risks": ["A shorter film loses its running jokes."],
            "path": ["Cut it to three minutes.", "Show it to someone who has not seen it."],
        }
        return _sent(parts | {"cut": list(cut) * bool(ids)})
    place, words = NAMES.index(name), f"It takes too long to get to the wall{seen}. {signature(task, name)}"
    return _sent(
        {
            "premortem": {"failure": words, "warning": "The first minute had no laugh."},
            "position": {"stance": words, "reasons": ["It sags."], "confidence": BEFORE[place]},
            "estimates": {"estimates": [{"value": GUESSES[place], "reason": words}]},
            "probe": {"questions": [{"to": NAMES[place - 1], "question": words}], "confidence": f"{PROBED[place]}%"},
            "reflect": {
                "divides": "The wall.",
                "would_settle": "A viewer.",
                "stance": words,
                "confidence": AFTER[place] / 100,
            },
            "assumptions": {"rivals": [{"critic": NAMES[place - 1], "must_be_true": words}]},
        }[task]
    )


def _sent(answer):
    return Reply(prose=f"Here it is:\n```json\n{json.dumps(answer)}\n```")
