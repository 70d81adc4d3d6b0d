"""How the stand-in model writes a play."""

import json

from tests.support.acting import Reply

SCRIPT = """INT. LAUNDRY - NIGHT

SOCK sits alone. MOUSE holds a torch.

SOCK
(sad)
He went into the machine with me, and he never came out. We had been together since the shop.

MOUSE
I am only here about the cheese, madam. I have seen nothing, and I have certainly not made a bed of anyone.

Mouse hands Sock a letter. Sock hugs Mouse.

SOCK
This is his handwriting. It says that he is very warm, and that somebody is lying on him.

MOUSE
That could mean anything at all. It is a big laundry.

BLACKOUT.
"""
PLAY = {
    "title": "The Other One",
    "script": SCRIPT,
    "parts": [
        {"name": "SOCK", "look": ["sock", "red"], "soul": "You are half of a pair, and want the rest."},
        {"name": "MOUSE", "look": ["mouse"], "size": 0.5, "soul": "You are sleeping well for the first time."},
    ],
    "court": {"voices": [{"name": "Iron", "look": ["thing"]}], "soul": "You are flat about everything."},
    "scenes": [{"backdrop": "kitchen", "night": True}],
}


def writing(*drafts):
    """A stand-in that sends these drafts in turn: JSON in a code fence, or text as it is."""

    def decide(request):
        draft = drafts[min(sum(message["role"] == "assistant" for message in request["messages"]), len(drafts) - 1)]
        return Reply(prose=draft if isinstance(draft, str) else f"Here it is.\n```json\n{json.dumps(draft)}\n```")

    return decide
