"""A take with every verb, gesture, emotion, reaction and prop action in it, and the most awkward text there is."""

from itertools import zip_longest

from stage_server.log.events import Curtain, Status, Usage
from stage_server.log.verbs import EMOTIONS, GESTURES, REACTIONS
from tests.support.rehearsal import Rehearsal, pyramus

AWKWARD = {
    "long": ("I could a tale unfold, my lord, and shall, since you have asked so kindly for it. " * 14)[:1100].strip(),
    "word": "Moo" * 100,
    "wide": "W" * 90,
    "japanese": "私は壁です。この穴を通して、恋人たちはひそひそと囁き合うのです。ご理解いただけましたでしょうか？" * 3,  # noqa: RUF001
    "arabic": "أنا الجدار، ومن خلال هذا الشق يتهامس العاشقان في الليل. هل كان ذلك واضحا؟",
    "emoji": "Roar 🦁🦁 for the 👨‍👩‍👧‍👦 and 🇬🇷, with a café 👍🏽",
    "markup": '<img src=x onerror="globalThis.hacked=1"> </script><b>bold</b> &amp; ${x} {{y}} **z**',
}


def showcase():
    stage = Rehearsal(players=dict.fromkeys(pyramus().roles, "hermes"), max_events=5000).raise_curtain()

    def do(role, tool, /, **args):
        stage.now += 0.1 if len(stage.events) % 3 else 2
        stage.prompter.seats[role].acts_unobserved = 0
        assert stage.call(role, tool, **args) == "ok"
        if args.get("text") == AWKWARD["markup"]:  # as a log has it from before a model's words were cleaned
            stage.events[-1].args["text"] = args["text"]
        stage.pass_chances("hermes")

    do("bottom", "enter", side="L", x=50)
    do("flute", "enter", side="R", x=50)
    do("starveling", "say", text="From the wings.")
    do("snug", "move", x=100, y=100, duration=1.5)
    do("bottom", "face", direction="L")
    for emotion, reaction in zip_longest(EMOTIONS, REACTIONS):
        do("bottom", "say", text=f"Am I not {emotion}?", emotion=emotion)
        if reaction:
            do("court", "react", type=reaction)
    do("flute", "aside", text="He is.")
    do("snout", "narrate", text="Update: still a wall.")
    for voice in ("theseus", "hippolyta", "philostrate"):
        do("court", "heckle", **{"from": voice, "text": "Is it over? I ask because I have a wedding night to attend."})
    do("flute", "prop", prop_id="mantle", action="show")
    do("flute", "prop", prop_id="mantle", action="give", to="lion")
    do("snug", "prop", prop_id="mantle", action="drop", state="bloodied")
    do("bottom", "prop", prop_id="mantle", action="take")
    do("bottom", "prop", prop_id="mantle", action="hide")
    do("bottom", "prop", prop_id="sword", action="show")
    for gesture in [*GESTURES, "die", "die"]:
        do("bottom", "gesture", type=gesture)
    do("bottom", "say", text="One further point.")
    do("bottom", "enter", puppet_id="bottom")
    stage.write(Usage(role="bottom", calls=3, cost=0.25), Status(role="snug", state="retrying", detail="429"))
    for text in AWKWARD.values():
        do("snug", "say", text=text)
        do("court", "heckle", text=text[:160])
    do("flute", "lights", state="off")
    do("flute", "pause")
    do("flute", "lights", state="on")
    do("flute", "exit", side="L")
    stage.wait(110)
    stage.write(Curtain(state="down", cause="interrupted"))
    return stage
