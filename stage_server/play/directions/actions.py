"""The verbs of stage directions that can be acted."""

import re
from typing import Literal, get_args

_GO = (
    r"(?:go(?:es|ing)?|(?:walk|rush|storm|sweep|stroll|wander|march|dash|stomp|float|drift|roll|head|stagger|creep"
    r"|sneak|waddle|scamper|trundle|limp|step|crawl|glide|swim|slink|trudge)(?:s|es|ing)?|runs?|running|hurr(?:y|ies)"
    r"|fl(?:y|ies)|scurr(?:y|ies)|(?:strid|shuffl|tiptoe?|rac)(?:e|es|s|ing))"
)
"""Matches a verb for travelling."""
_HOW = r"(?: \w+ly| back| straight| right| over| up| across| down)*"
_OWN = r"(?:his|her|its|their|a|an|one|the)"
_A_LITTLE = r"(?:with|gives?(?: \w+)?|lets? out) an? (?:\w+ ){0,2}"
"""Matches the words before a gesture's noun, as in "with a little bow"."""
_END = r"(?=\W*$)"

Action = Literal[
    "enter", "exit", "stab", "die", "sleep", "rise", "sit", "kiss", "hug", "bow", "dance", "point", "roar", "cower",
    "jump", "shrug", "nod", "shake_head", "wave", "laugh", "cry", "think", "pause", "face", "climb", "push", "bang",
    "hit", "knock", "throw", "hide", "give", "drop", "produce", "take", "use", "approach", "retreat", "advance", "pace",
]  # fmt: skip
"""Something that a direction can have a puppet do. Where a verb fits two, the first of these is meant."""

_VERBS: dict[Action, str] = {
    "enter": r"(?:re-?)?enter(?:s|ing)?|(?:comes?|coming|bursts?|barges?|pops?"
    rf"|{_GO}){_HOW} (?:in(?! (?:a )?circles?| front| the (?:other|next) room)"
    rf"|on(?:stage)?{_END}|through the (?:\w+ )?door)|(?:comes?|coming) (?:back|down(?:stairs)?)\b(?! from)"
    r"|return(?:s|ing)?(?! (?:the|his|her|it|to (?!the stage)))|reappears?|appears?(?! to| \w+ed\b)|arrives?"
    r"|materiali[sz]es?|emerges?|(?:is |are )?discovered",
    "exit": rf"exits?|exiting|exeunt|{_GO}{_HOW} (?:out(?:side)?|off(?:stage)?|away|upstairs|indoors|home"
    r"|in the (?:other|next) room|into the (?:[\w-]+[ -])?(?:house|room|garden|kitchen|night))"
    r"|follows?(?= [\w ]{1,40} (?:out|off|upstairs|into the \w+ room)\b(?! of))"
    rf"|(?:leaves?|leaving)(?= the (?:room|stage|shop|office)| (?:with|through|by|in)\b| \w+ly\b|\W*$)"
    rf"|(?:withdraws?|flees?|vanish(?:es)?|disappears?|departs?)(?! (?:his|her|the|a)\b)|(?:goes|go){_END}",
    "stab": r"stabs (?:him|her|it)self",
    "die": r"dies?|faints?|swoons?|collapses?(?! (?:into|onto|on|in|with)\b)|(?:falls?|drops?) (?:down )?dead"
    r"|keels? over|pass(?:es)? out|lies? dead",
    "sleep": r"(?:sleeps?|sleeping|(?:falls?|lies?|sits?) (?:back |fast )?asleep|(?:fast )?asleep|dozes?|dozing|naps?"
    r"|snores?|snoring|nods? off|go(?:es)? (?:back )?to sleep|powers? down)",
    "rise": r"(?:ris(?:es?|ing)"
    r"|(?:stands?|standing|gets?|getting|sits?|jumps?|jumping|leaps?|springs?) up(?! and down| on)"
    rf"|(?:gets?|jumps?|leaps?|springs?) to {_OWN} feet|wak(?:es?|ing)(?: up)?|awakes?|stands{_END})",
    "sit": r"sits?|sitting|seated|kneels?|kneeling|takes? a seat"
    r"|(?:sinks?|slumps?|flops?|collapses?) (?:into|onto|on|down)",
    "kiss": r"kiss(?:es|ing)?|blows? (?:a )?kiss(?:es)?",
    "hug": rf"hugs?|hugging|embrac(?:es?|ing)|cuddles?|(?:throws?|puts?|wraps?) {_OWN} arms? (?:a)?round"
    rf"|{_A_LITTLE}hug",
    "bow": rf"bows?(?! {_OWN} head)|bowing|curts(?:ies|eys|y|ey)|takes? a bow|{_A_LITTLE}bow",
    "dance": r"danc(?:es?|ing)|twirls?(?! (?:his|her|a|the)\b)|waltz(?:es)?|does a (?:\w+ )?(?:dance|jig)",
    "point": r"points?(?! out)|pointing|indicat(?:es?|ing)|gestur(?:es?|ing)(?= (?:to|at|towards?)\b)",
    "roar": r"roars?(?! with laugh)|growls?|snarls?|bellows|howls?(?! with laugh)|barks|hisses",
    "cower": r"cower(?:s|ing)?|flinch(?:es)?|cring(?:es?|ing)|trembl(?:es?|ing)|shiver(?:s|ing)?|shudders?"
    r"|recoil(?:s|ing)?"
    rf"|winces?|screams?{_END}|hides?(?= (?:behind|under)\b|\W*$)|ducks{_END}|covers? {_OWN} (?:face|eyes|ears)",
    "jump": r"(?:jumps?|jumping|leaps?|hops?|bounc(?:es?|ing))(?! (?:on|onto|in|into|to)\b)|cheers?(?! up)",
    "shrug": rf"shrugs?|shrugging|{_A_LITTLE}shrug|throws? up {_OWN} (?:hands|arms)"
    rf"|throws? {_OWN} (?:hands|arms) (?:up|in)",
    "nod": rf"nods?|nodding|{_A_LITTLE}nod",
    "shake_head": rf"shak(?:es?|ing) {_OWN} heads?|(?:shakes?|shaking) head|with a shake of {_OWN} head|facepalms?",
    "wave": rf"wav(?:es?|ing)(?= (?:at|to|good-?bye|hello|back|{_OWN} (?:hand|arm|paw)s?|\w+ly)\b|\W*$)|{_A_LITTLE}wave"
    rf"|beckons?|salutes?|rais(?:es?|ing) {_OWN} (?:hand|paw)s?{_END}",
    "laugh": r"laugh(?:s|ing)?|(?:giggl|chuckl|cackl)(?:es?|ing)|snigger(?:s|ing)?|snickers?|guffaws?"
    rf"|bursts? (?:out laughing|into laughter)|(?:roars?|howls?) with laughter|{_A_LITTLE}(?:laugh|chuckle)",
    "cry": r"(?:cries|cry|crying)(?! out)|weep(?:s|ing)?|sobs?|sobbing|wail(?:s|ing)?|bursts? (?:into tears|out crying)"
    rf"|in tears|breaks? down in tears|(?:wipes?|brushes|dabs) (?:away )?{_OWN} (?:eyes?|tears?)",
    "think": rf"(?:thinks?|thinking|consider(?:s|ing)?)(?= (?:hard|for|about it|it over|this|a moment|\w+ly)\b|\W*$)"
    rf"|ponder(?:s|ing)?|mus(?:es|ing)|thoughtfully|(?:scratch(?:es|ing)|strok(?:es|ing)) {_OWN} (?:head|chin|beard)",
    "pause": rf"(?:paus(?:es?|ing)|hesitat(?:es?|ing)|freezes?)|(?:waits?|stops|stands still){_END}"
    r"|takes? a (?:beat|moment)",
    "face": r"(?:(?:turns?|turning) to )?(?:look(?:s|ing)?|star(?:es?|ing)|glar(?:es?|ing)|glanc(?:es?|ing)"
    r"|gaz(?:es?|ing)"
    r"|peers?)(?: \w+ly| up| down| back| over)* (?:at|towards?)"
    r"|turn(?:s|ing)?(?: \w+ly| back)* (?:to(?: face)?|towards?|on)"
    r"|faces|rounds on",
    "climb": r"(?:climbs?|clambers?|jumps?|hops?|leaps?|gets?) (?:up )?(?:on top of|onto|on)",
    "push": r"push(?:es)?|shoves?|drags?|wheels?",
    "bang": r"bangs?|banging|slams?|thumps?|pounds?|raps?",
    "hit": r"hits?|hitting|slaps?|smacks?|whacks?|punch(?:es)?|strikes?|kicks?|swats?|bonks?|clobbers?|wallops?"
    r"|attacks?"
    r"|throws? a punch",
    "knock": r"knocks? (?:over|down|off)|knocks?(?! (?:on|at)\b)|spills?|topples?",
    "throw": r"throws?|throwing|toss(?:es|ing)?|hurls?|flings?|chucks?|lobs?",
    "hide": r"hides?|hiding|pockets?|conceals?|stashes|puts? away|swallows?|devours?",
    "give": r"hands?|handing|gives?|giving|pass(?:es|ing)?|offers?|offering|presents?|serves?|returns?|slides?",
    "drop": r"(?:puts?|putting|sets?|setting|lays?) down|drops?|dropping|puts?(?! on\b| out\b| up\b)|putting(?! on)"
    r"|plac(?:es?|ing)|sets?|lays?|slips?|tucks?|leaves?|lets? go of",
    "produce": r"(?:picks?|picking|holds?|holding|snatch(?:es)?) up"
    r"|(?:pulls?|pulling|takes?|taking|brings?|whips?|gets?"
    r"|fish(?:es)?|holds?|holding) out|produc(?:es?|ing)|brandish(?:es|ing)?|wields?|wielding|unveils?|unwraps?"
    r"|carr(?:ies|y|ying)|clutch(?:es|ing)?|grabs?|grabbing|snatch(?:es)?|holds?|holding",
    "take": r"(?:puts?|putting) on|takes?|taking|picks?|lifts?|lifting|brings?|seiz(?:es?|ing)|steals?|finds?"
    r"|fetch(?:es)?"
    r"|draws?|rais(?:es?|ing)|catch(?:es)?|reach(?:es|ing)?(?: out)? for|accepts?",
    "use": r"(?:open|read|eat|drink|check|consult|inspect|show|sniff|pour|play|light|ring|answer|dial|fold|unfold"
    r"|polish"
    r"|fill|swing|aim)(?:s|es|ing)?(?: from| out)?|(?:examin|wav|us|tast|shak|bit|nibbl|wip|arrang|clos)(?:es?|ing)"
    r"|sips?(?: from)?|sipping|taps?|stud(?:ies|ying)"
    r"|(?:writ(?:es?|ing)|typ(?:es?|ing)|scribbles?|looks?|looking) (?:in|on)",
    "approach": rf"(?:{_GO}|mov(?:es?|ing)|cross(?:es|ing)?|comes?|coming|advanc(?:es?|ing)|edges?|sidles?){_HOW}"
    r" (?:to|towards?|closer to|nearer to|behind)|approach(?:es|ing)?|joins?",
    "retreat": r"(?:steps?|stepping|mov(?:es?|ing)|draws?|staggers?|stumbles?|starts) (?:back|away|aside)"
    r"|backs? (?:away|off)"
    r"|retreat(?:s|ing)?|takes? a step back",
    "advance": r"(?:steps?|stepping|comes?|coming|mov(?:es?|ing)|goes) (?:forward|downstage)"
    r"|tak(?:es?|ing) a step forward|(?:draws?|mov(?:es?|ing)|comes?) (?:nearer|closer)",
    "pace": r"pac(?:es?|ing)|cross(?:es)?(?= the (?:room|stage)|\W*$)"
    rf"|{_GO}(?: \w+ly)? (?:across|along|about|a?round|up and down)",
}
_VERB = re.compile("|".join(rf"(?P<{name}>{_VERBS[name]})(?![\w'\u2019-])" for name in get_args(Action)), re.IGNORECASE)


def verb_at(text: str) -> tuple[Action, str] | None:
    """Find the action that some words begin with, and the words that name it. None if they begin with no action."""
    found = _VERB.match(text)
    return found and next((name, found[0]) for name in get_args(Action) if name == found.lastgroup)
