"""The words of a script that say how a character looks."""

from typing import get_args

from stage_server.play.look_words import Colour, Kind, Look, Thing
from stage_server.text import word_set

WOMEN = word_set(
    """
    alice alison amy ann anne aunt baroness beatrice beryl beth brenda bride carol cecily charlotte chloe claire
    countess dame daughter debbie denise doris duchess edith eleanor elizabeth ellen emily empress erin eve female
    gertrude girl grace gran grandma grandmother granny gwendolen hannah helen holly hostess imogen irene isabel
    jane janet jen jenny jess jill joan judith juliet karen kate katherine kim lady lauren leah lily liz lucy mabel
    madam madame maid mama margaret mary maud meg megan mermaid miss mistress mlle mme molly mom mother mrs ms mum
    nan nana naomi nell nicole nurse olive phoebe princess priya queen rachel rosalind rose ruth sally sarah sister
    sophie steph sue susan tess thisbe waitress wendy widow wife witch woman zoe
    """
)
"""The titles, nouns and common names that say that a character is a woman."""
MEN = word_set(
    """
    adam alan andrew andy arthur baron barry ben bill bloke bob boy brian brother butler carl charles colin count
    dad dan daniel dave david derek duke ed edward emperor eric father frank fred friar gary gentleman george gordon
    graham grandad granddad grandfather grandpa greg guy harold harry henry husband ian jack jake james jeff jim joe
    john josh joshua keith ken kevin king kyle larry liam lord luca luke male man mark martin matt michael mike monk
    mr neil nick nigel oliver papa paul pete peter phil prince raj richard rob robert roger ryan sheriff simon sir
    son steve ted thomas tim todd tom tony trevor uncle victor waiter walter william
    """
)
"""The titles, nouns and common names that say that a character is a man."""
FEATURES: dict[Look, str] = {
    "crown": "king queen prince princess duke duchess emperor empress",
    "old": "old grandma granny grandmother grandpa grandfather grandad gran dowager elder elderly ancient aged",
    "young": "boy girl child kid page little young baby toddler kitten puppy",
    "spectacles": "doctor dr professor prof attorney lawyer judge clerk teacher critic librarian scientist",
    "hat": "sheriff cowboy detective inspector gentleman mayor",
    "helmet": "soldier guard captain knight officer sentinel watchman",
    "apron": "maid cook nurse baker butcher waiter waitress servant innkeeper barista shopkeeper",
    "robe": "friar monk priest bishop canon rev vicar wizard judge",
    "wings": "fairy angel sprite spirit",
    "beard": "bearded",
    "tall": "tall lanky thin skinny gangly towering",
    "stout": "squat stout fat round plump portly stocky chubby",
    "strong": "strong burly muscular brawny hulking beefy",
}
"""For each feature, the words of a name or a description that call for it."""
WORN: dict[Look, str] = {
    "crown": "crown tiara",
    "hat": "hat cap",
    "helmet": "helmet",
    "beard": "beard",
    "spectacles": "glasses spectacles",
    "apron": "apron",
    "robe": "robe robes",
    "wings": "wings",
    "suit": "suit tie",
    "lab-coat": "lab labcoat",
    "uniform": "uniform",
    "overalls": "overalls dungarees",
    "spacesuit": "spacesuit",
    "modern": "hoodie jeans t-shirt trainers sneakers tracksuit",
}
"""For each feature, the things that a character may be described as being "in" or "with"."""
JOBS: dict[Look, str] = {
    "spacesuit": "astronaut cosmonaut spaceman spacewoman",
    "lab-coat": "doctor dr scientist professor prof researcher chemist surgeon vet dentist pharmacist",
    "chef": "chef cook baker",
    "uniform": "officer cop constable policeman policewoman sergeant guard captain pilot warden",
    "overalls": "mechanic janitor plumber builder engineer electrician caretaker farmer",
    "suit": "boss manager ceo lawyer attorney banker agent executive interviewer president senator salesman detective",
}
"""For each kind of dress, those who wear it in a play that is set in the present day."""
JOBS_OF_TODAY = word_set("astronaut policeman policewoman cop ceo scientist plumber mechanic")
"""The jobs that are dressed for the present day in any play."""

_OTHER_NAMES: dict[Look, str] = {
    "robot": "bot android droid cyborg automaton drone ai machine",
    "ghost": "phantom spectre specter poltergeist apparition wraith",
    "monster": "alien dragon troll ogre goblin demon beast creature martian yeti dinosaur blob gremlin zombie kraken",
    "cat": "kitten tomcat tabby tiger lion",
    "dog": "puppy hound terrier poodle labrador spaniel beagle retriever wolf",
    "bird": "parrot pigeon crow seagull gull sparrow canary budgie magpie raven",
    "mouse": "rat hamster squirrel",
    "rabbit": "bunny hare",
    "bear": "panda",
    "pig": "piglet hog",
    "cow": "bull ox",
    "sheep": "lamb ram goat ewe",
    "horse": "pony donkey unicorn mule",
    "duck": "goose duckling swan",
    "chicken": "hen rooster cockerel",
    "frog": "toad",
    "fish": "goldfish shark salmon trout",
    "monkey": "ape chimp chimpanzee gorilla",
    "oven": "stove cooker dishwasher",
    "fridge": "refrigerator freezer",
    "kettle": "teapot",
    "cup": "mug teacup",
    "phone": "smartphone telephone",
    "computer": "laptop television tv mainframe",
    "printer": "photocopier copier",
    "vacuum": "hoover roomba",
    "book": "dictionary",
    "plant": "houseplant cactus fern",
    "cake": "cupcake",
    "rock": "boulder pebble",
    "thing": "stapler door chair table sofa umbrella spoon fork car bicycle pencil sandwich banana potato tomato "
    "mirror candle balloon shoe toothbrush bin box suitcase radio blender cheese egg cloud piano satnav wall "
    "fryer tortoise turtle snake lizard crocodile elephant giraffe bee spider snail worm crab octopus whale tree sun",
}
KINDS: dict[str, Look] = {kind: kind for kind in get_args(Kind) if kind != "thing"}
"""The kind of creature that each noun calls for."""
KINDS |= {noun: kind for kind, nouns in _OTHER_NAMES.items() for noun in nouns.split()}
OBJECTS = frozenset({"thing", *get_args(Thing)})
"""The kinds that are objects, and so are as often scenery as speakers."""
COLOURS: dict[str, Look] = {colour: colour for colour in get_args(Colour)}
"""The colour that each adjective calls for."""
COLOURS |= {
    "gray": "grey", "chrome": "silver", "steel": "silver", "golden": "gold", "brass": "gold", "ginger": "orange",
    "rusty": "orange", "copper": "orange", "violet": "purple", "scarlet": "red",
}  # fmt: skip

SIZES = {"tiny": 0.62, "miniature": 0.62, "small": 0.8, "little": 0.8, "large": 1.08, "big": 1.08}
"""The size that each adjective calls for."""
SIZES |= dict.fromkeys(("huge", "giant", "enormous", "gigantic", "massive"), 1.2)
USUAL_SIZES: dict[Look, float] = {"mouse": 0.6, "frog": 0.66, "bird": 0.66, "bear": 1.1, "horse": 1.1, "cow": 1.05}
"""The size of each kind of creature that is not as tall as a person."""
USUAL_SIZES |= dict.fromkeys(("cat", "rabbit", "duck", "chicken", "owl", "fish", "penguin", "monkey"), 0.76)
USUAL_SIZES |= dict.fromkeys(("dog", "fox", "pig", "sheep", "microwave", "toaster", "kettle", "book", "cake"), 0.84)
USUAL_SIZES |= dict.fromkeys(("cup", "phone", "sock", "clock"), 0.74)

OF_TODAY = word_set(
    """
    phone phones laptop email emails computer internet online app wifi okay ok yeah tv television video microwave
    robot spaceship airlock car taxi pizza podcast password google website spreadsheet texted manager intern selfie
    hoodie
    """
)
"""Words which show that a play is set in the present day, or later."""
OF_OLD = word_set("thou thee thy thine hath doth exeunt prithee sire liege carriage parlour footman")
"""Words which show that it is not."""
