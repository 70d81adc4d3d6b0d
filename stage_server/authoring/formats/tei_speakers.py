"""Name the speaker of each speech in a TEI play, from its `who` attribute, its label and the list of characters."""

from collections import Counter, defaultdict

from stage_server.authoring.formats.xml_tree import Element, tidy, words_in
from stage_server.authoring.line_kinds import split_label
from stage_server.text import identifier

_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def label_of(speech: Element) -> str:
    """The label that is printed above a speech, without any direction or note that is tagged in it."""
    label = speech.find("speaker")
    return "" if label is None else tidy(_own_text(label))


def _own_text(element: Element) -> str:
    inner = (
        ("" if child.tag in ("stage", "note", "rdg", "del", "fw") else _own_text(child)) + (child.tail or "")
        for child in element
    )
    return (element.text or "") + "".join(inner)


class TeiSpeakers:
    """Gives each character one name, however its labels vary, and gives no two listed characters the same."""

    def __init__(self, root: Element) -> None:
        self._labels = {speech: split_label(label_of(speech))[0] for speech in root.iter("sp")}
        self._listed = _listed_characters(root)
        printed: dict[str, Counter[str]] = defaultdict(Counter)
        for speech, label in self._labels.items():
            if len(ids := self._ids(speech)) == 1:
                printed[ids[0]][label] += 1
        self._names: dict[str, str] = {}
        taken: Counter[str] = Counter()
        for who in sorted(printed, key=lambda each: -printed[each].total()):
            usual = next((label for label, _ in printed[who].most_common() if label), "")
            listed = self._listed.get(who, "")
            is_cut = listed.casefold().startswith(usual.casefold()) and listed[len(usual) :][:1].isalpha()
            name = (listed if is_cut else usual) or listed or who.replace("_", " ")
            if who in self._listed and taken[identifier(name)]:
                name = listed if listed and not taken[identifier(listed)] else name
                name = name.upper() if usual.isupper() else name
            taken[identifier(name)] += 1
            count = taken[identifier(name)]
            self._names[who] = f"{name} {count}" if count > 1 and who in self._listed else name
        self._owners = {identifier(name) for name in self._names.values()}

    def _ids(self, speech: Element) -> list[str]:
        """The characters that a speech is given to. Old files have one name there, which may have spaces."""
        who = tidy(speech.get("who", ""))
        ids = [each.rpartition("#")[2] for each in who.split()]
        return ids if "#" in who or all(each in self._listed for each in ids) else [who]

    def name_for(self, speech: Element) -> tuple[str, str]:
        """Name the speaker of a speech, and say why that is in doubt if it is. The name is empty if there is none."""
        ids, label = self._ids(speech), self._labels[speech]
        if len(ids) != 1:
            return label or " & ".join(self._names.get(who) or self._listed.get(who) or who for who in ids), ""
        name = self._names[ids[0]]
        if identifier(label) in self._owners and identifier(label) != identifier(name):
            if ids[0] not in self._listed:
                return label, ""
            if identifier(label) not in identifier(name):
                return name, "its label is another part's name, and its `who` is followed"
        return name, ""


def _listed_characters(root: Element) -> dict[str, str]:
    """Find the name of each character in the header and the cast list, by id."""
    listed = {}
    for person in root.iter("person", "personGrp", "role", "castItem"):
        if who := person.get(_XML_ID) or person.get("id"):
            name = next(person.iter("persName", "name", "role"), person)
            listed[who] = split_label(words_in(name))[0].partition(",")[0]
    return listed
