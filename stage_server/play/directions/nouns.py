"""The nouns that name stock props, and those that name no prop at all."""

from stage_server.text import word_set

_HAND_PROPS = {
    "letter": "letter envelope note memo card postcard invitation telegram bill receipt ticket contract cheque",
    "book": "book diary notebook journal novel bible dictionary manual ledger passport",
    "newspaper": "newspaper paper magazine",
    "clipboard": "clipboard list report form agenda menu file folder document resume cv chart script",
    "scroll": "scroll parchment proclamation certificate diploma",
    "pen": "pen pencil marker crayon",
    "phone": "phone mobile smartphone cellphone iphone tablet",
    "telephone": "telephone receiver",
    "laptop": "laptop computer",
    "key": "key",
    "money": "money cash banknote coin dollar tenner fiver",
    "gift": "gift present",
    "small-box": "box casket",
    "carton": "carton parcel package crate",
    "bag": "bag handbag purse sack satchel backpack rucksack",
    "briefcase": "briefcase",
    "suitcase": "suitcase luggage trunk",
    "cup": "cup mug teacup coffee tea latte",
    "bottle": "bottle",
    "glass": "glass wine drink goblet champagne",
    "teapot": "teapot kettle",
    "plate": "plate dish saucer",
    "cake": "cake cupcake muffin",
    "bread": "bread loaf",
    "baguette": "baguette",
    "apple": "apple",
    "banana": "banana",
    "sandwich": "sandwich",
    "pie": "pie tart",
    "pizza": "pizza",
    "cheese": "cheese",
    "flour": "flour",
    "jar": "jar jam honey",
    "rolling-pin": "rolling-pin",
    "pan": "pan saucepan skillet",
    "spoon": "spoon ladle",
    "knife": "knife dagger",
    "sword": "sword rapier cutlass",
    "hammer": "hammer mallet gavel",
    "spanner": "spanner wrench",
    "broom": "broom broomstick mop",
    "umbrella": "umbrella parasol",
    "flowers": "flowers flower bouquet rose",
    "candle": "candle",
    "lantern": "lantern lamp",
    "torch": "torch flashlight",
    "hat": "hat",
    "crown": "crown tiara",
    "coat": "coat jacket overcoat",
    "mantle": "mantle shawl cloak",
    "ring": "ring",
    "map": "map",
    "ball": "ball football",
    "rope": "rope",
    "cage": "cage",
    "canary": "canary bird",
    "basket": "basket",
    "quilt": "quilt blanket sewing",
    "towel": "towel cloth napkin handkerchief",
    "bell": "bell",
    "clock": "clock watch stopwatch",
    "guitar": "guitar ukulele",
    "microphone": "microphone mic",
    "camera": "camera",
    "pistol": "pistol gun revolver",
    "flask": "flask beaker potion vial test-tube",
    "fish": "fish",
    "bucket": "bucket pail",
    "shovel": "shovel spade",
    "trophy": "trophy award prize",
    "picture": "picture photo photograph painting portrait",
}
"""For each stock picture of a thing that can be held, the nouns that it stands for."""
_FURNITURE = {
    "table": "table",
    "chair": "chair armchair rocker",
    "counter": "counter",
    "desk": "desk",
    "sofa": "sofa couch settee",
    "bed": "bed",
    "door": "door",
    "whiteboard": "whiteboard flipchart",
    "pot-plant": "pot-plant houseplant",
}
PICTURES = {noun: f"stock:{art}" for art, nouns in (_HAND_PROPS | _FURNITURE).items() for noun in nouns.split()}
"""The stock picture for each noun that has one."""
FURNITURE = frozenset(noun for nouns in _FURNITURE.values() for noun in nouns.split())
SAME_AS = {"birdcage": "cage", "loaf": "bread", "flower": "flowers", "mic": "microphone", "knives": "knife"}
"""Nouns that a script uses in turn with another for one thing."""

NO_PROPS = word_set(
    """
    arm back beak beard body breast brow cheek chest chin claw ear elbow eye eyebrow face finger fist foot feet hair
    hand head heart hip jaw knee lap leg lid lip mouth neck nose paw shoulder side stomach tail temple tentacle
    throat thumb toe tongue tooth teeth waist wing wrist collar lapel sleeve pocket act advice air aim answer
    attention beat bite blow bow breath call care chance charge chase command control courage cover cry cue fit five
    focus fright frown gasp gaze glance glare grin groan ground grudge gulp hint hold hug idea joke kick kiss laugh
    lead lecture line look lot meeting mind minute moment nod nudge order pace pat pause peek place point pose punch
    push question reply rest round scream seat second shock shot shove shrug sigh sign signal silence sip smile
    sniff sound speech speed squeeze stand stare start step stock story subject swig tantrum tear thought time toast
    tone try tune turn voice volume wave way weight whistle wink word work pull pretence pretense scent smell mood
    energy audience ceiling corner distance floor front house room scene stage stair street wall wing window world
    light anything everything nothing something other another one thing rest same few more most all both himself
    herself itself
    """
)
"""Nouns that follow a verb of handling, as in "holds her breath", and are nothing to make a prop of."""
PORTIONS = word_set(
    """
    block wedge chunk piece slice pair bunch loaf bit lump sheet stack pile wad handful copy set length bar roll
    """
)
"""Nouns that give way to the noun after their "of": a slice of cake is a cake, though a cup of tea is a cup."""
