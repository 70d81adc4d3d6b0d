"""Import Final Draft and TEI files by the types and tags that they have."""

from tests.support.documents import blocks, final_draft, imported, left_out, tei


def typed(kind, text, inside=""):
    return f'<Paragraph Type="{kind}">{inside}<Text>{text}</Text></Paragraph>'


def test_final_draft_keeps_dual_dialogue_and_a_templates_own_types_and_leaves_out_notes():
    both = typed("Character", "ann") + typed("Dialogue", "Mine.") + typed("Character", "Bob (V.O.)")
    both += typed("Parenthetical", "(loudly)") + typed("Verse", "Mine!")
    content = typed("Scene Heading", "int. hall - day") + typed("General", "A bell rings.")
    content += f"<Paragraph><DualDialogue>{both}</DualDialogue></Paragraph>" + typed("Transition", "CUT TO:")
    content += typed("Action", "They tug.", f"<ScriptNote>{typed('Dialogue', 'Too long?')}</ScriptNote>")
    page = "".join(typed("General", line) for line in ("The Key", "Written by", "Jo Oak", "Second draft"))
    more = f"<TitlePage><Content>{page}</Content></TitlePage>"
    more += '<ElementSettings Type="Verse"><Behavior PaginateAs="Dialogue"/></ElementSettings>'
    draft = imported(final_draft(content, more))
    assert draft.fountain.startswith("Title: The Key\nAuthor: Jo Oak\n")
    assert blocks(draft) == ["INT. HALL - DAY", "A bell rings.", "ANN/Mine.", "BOB (V.O.)/(loudly)/Mine!", "They tug."]
    assert left_out(draft) == "CUT TO: | Too long? | Second draft"


def test_tei_gives_speeches_by_who_and_tells_namesakes_apart():
    people = {"ham": "Hamlet", "s1": "Cook", "s2": "Groom"}
    header = "".join(f'<person xml:id="{who}"><persName>{name}</persName></person>' for who, name in people.items())
    labels = [("#ham", "Ham."), ("#s1", "Servant"), ("#ham", "Prince"), ("#s2", "Servant"), ("#s1 #s2", "")]
    body = "".join(f'<sp who="{who}"><speaker>{label}</speaker><p>So.</p></sp>' for who, label in labels)
    names = [block.partition("/")[0] for block in blocks(imported(tei(body, header)))]
    assert names == ["Hamlet", "Servant", "Hamlet", "Groom", "Servant & Groom"]


def test_tei_performs_only_the_play_and_accounts_for_the_rest():
    body = """<front><castList><castItem>Ann, a cook</castItem></castList><p>To my aunt</p></front><body>
      <div type="act"><head>Första akten</head><div type="scene">
      <sp><speaker>ANN, softly.</speaker><lg><l>I <choice><sic>hvae</sic><corr>have</corr></choice> a
      key<note>Brass.</note>,</l><l>A lit<lb break="no"/> tle <stage>turning it</stage> one.</l></lg>
      <stage>Exit.</stage></sp></div><div type="scene"><fw>12</fw>
      <sp><speaker>BOB</speaker><ab><w>Well</w>
      <pc>?</pc></ab></sp></div></div></body><back><p>Printed here</p></back>"""
    draft = imported(tei(body, "<titleStmt><title>The Key</title></titleStmt><p>Free to copy</p>"))
    assert draft.fountain.startswith("Title: The Key\n")
    assert blocks(draft) == [
        "ACT 1 SCENE 1",
        "Första akten",
        "ANN/(softly)/I have a key,/A little/(turning it)/one.",
        "Exit.",
        "ACT 1 SCENE 2",
        "BOB/Well?",
    ]
    assert left_out(draft) == "Free to copy | Ann, a cook | To my aunt | hvae | Brass. | 12 | Printed here"
