"""A take with tiny and huge puppets, voices from off, a chorus, sitting, sleeping, aimed gestures and a blackout."""

from stage_server.log.events import Curtain
from stage_server.play.folder import read_play_folder
from tests.support.rehearsal import Rehearsal

MANIFEST = """
[roles.court]
puppets = ["duke", "earl", "page"]
[puppets.duke]
art = "stock:theseus"
size = 0.4
[puppets.earl]
art = "stock:hippolyta"
size = 1.25
[puppets.page]
art = "stock:philostrate"
size = 0.4
[puppets.giant]
art = "stock:thisbe"
size = 1.25
[puppets.mite]
art = "stock:pyramus"
size = 0.4
[puppets.ann]
art = "stock:quince"
[puppets.bot]
look = ["robot"]
size = 0.7
"""
LONG = "I have thought about this for a long time, and I must tell you all, before the ovens cool, that I have sold the shop to a pottery in Leeds."  # noqa: E501


def sketch(folder):
    """Write the play into a folder, and rehearse it."""
    names = ("GIANT", "MITE", "ANN", "BOT", "DUKE", "EARL", "PAGE")
    (folder / "script.fountain").write_text("".join(f"{name}\nA line that nobody says.\n\n" for name in names))
    (folder / "play.toml").write_text(MANIFEST)
    play = read_play_folder(folder).play
    stage = Rehearsal(play, prompter="off", max_events=5000).raise_curtain()

    def do(role, tool, /, **args):
        stage.now += 2
        stage.prompter.seats[role].acts_unobserved = 0
        assert stage.call(role, tool, **args) == "ok"

    do("bot", "say", text="Is anybody there?", where="off")
    do("mite", "enter", side="L", x=40)
    do("mite", "say", text="Nobody here but me, and I hardly count.")
    do("mite", "aside", text="I count up to four, on a good day.")
    do("giant", "enter", side="R", x=60)
    do("giant", "say", text=LONG)
    do("mite", "say", text="You might have asked me first, Giant.", emotion="angry")
    do("giant", "aside", text="I did not see him down there.")
    do("mite", "aside", text="She never does, and never will.")
    do("bot", "say", text=LONG, where="off")
    do("giant", "say", text="I thought that I had better say nothing.", where="off")
    for heckler in ("duke", "earl", "page"):
        do("court", "heckle", **{"from": heckler, "text": "Speak up, whichever of you is the small one."})
    do("ann", "enter", side="L", x=12)
    do("bot", "enter", side="R", x=88)
    do("ann", "say", text="Aye!", chorus="all")
    do("mite", "say", text=LONG, chorus="giant")
    do("ann", "gesture", type="sit")
    do("ann", "say", text="I shall take the minutes sitting down.")
    do("ann", "aside", text="I shall take hours, in fact.")
    do("giant", "gesture", type="sleep")
    do("ann", "gesture", type="throw", to="bot")
    do("bot", "gesture", type="cry")
    do("bot", "say", text="What was that for? I only work here.", emotion="sad")
    do("bot", "lights", state="off")
    do("mite", "say", text="Who did that? Own up at once.", emotion="angry")
    do("ann", "pause", duration=2)
    do("bot", "say", text="It was not me, as far as I can see.", emotion="afraid")
    do("bot", "lights", state="on")
    do("bot", "exit", side="R")
    do("bot", "say", text="And I am not coming back, either.", where="off")
    do("ann", "lights", state="off")
    stage.write(Curtain(state="down", cause="interrupted"))
    return stage
