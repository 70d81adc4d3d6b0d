"""Import scripts in other languages and alphabets, each set as its own editions set it."""

from pathlib import Path

import pytest

from stage_server.authoring.headings import heading_in
from stage_server.play.folder import read_play_folder
from stage_server.play.script import parse_script
from tests.authoring.test_importing import directions, read, speeches

SCRIPTS = {
    "French, with the name above": (
        "LE SEAU\n\nPERSONNAGES\n\nODILE, fermière.\nL'ABBÉ, son oncle.\n\nACTE PREMIER\n\nSCÈNE PREMIÈRE\n\n"
        "ODILE, à part.\nOù est le seau ?\n\nL'ABBÉ.\nDans le puits.\n\nSCÈNE II\n\nODILE.\nEncore !\n\n"
        "L'ABBÉ, riant.\nToujours.\n\nFIN\n",
        "ODILE=Où est le seau ? L'ABBÉ=Dans le puits. ODILE=Encore ! L'ABBÉ=Toujours.",
        "à part",
    ),
    "French, with a dash": (
        "Acte I\n\nScène 1\n\nODILE, à part. – Où est le seau ?\n\nÉMILE. – Dans le puits.\n\nScène dernière\n\n"
        "ODILE. – Encore !\n\nÉMILE. – Toujours.\n",
        "ODILE=Où est le seau ? ÉMILE=Dans le puits. ODILE=Encore ! ÉMILE=Toujours.",
        "à part",
    ),
    "French, with the name between dashes": (
        "ACTE I.\n-------\n\nScène première. - Odile, Émile.\n\n- Odile -\n\n(À part.)\n\n"
        "Le seau, où\nest donc le seau ?\n\n"
        "- Le commissaire -\n\nDans le puits.\n\nScène II.\n\n"
        "- Odile -\n\nEncore !\n\n- Le commissaire -\n\nToujours.\n",
        "ODILE=Le seau, où/est donc le seau ? LE COMMISSAIRE=Dans le puits. ODILE=Encore ! LE COMMISSAIRE=Toujours.",
        "à part",
    ),
    "Spanish": (
        "ACTO PRIMERO\n\nEscena primera\n\nDOÑA INÉS.—(Aparte.) ¿Y el cubo?\n\nRAMÓN.—En el pozo.\n\nEscena II\n\n"
        "DOÑA INÉS.—¡Otra vez!\n\nRAMÓN.—Siempre.\n\nTELÓN\n",
        "DOÑA INÉS=¿Y el cubo? RAMÓN=En el pozo. DOÑA INÉS=¡Otra vez! RAMÓN=Siempre.",
        "aparte",
    ),
    "German": (
        "Der Eimer\n\nErster Aufzug.\n\nErster Auftritt.\n\nJürgen (leise). Wo ist der Eimer?\n\n"
        "Frau von Öd. Im Brunnen.\n\nZweiter Auftritt.\n\nJürgen. Schon wieder!\n\nFrau von Öd. Immer.\n",
        "JÜRGEN=Wo ist der Eimer? FRAU VON ÖD=Im Brunnen. JÜRGEN=Schon wieder! FRAU VON ÖD=Immer.",
        "leise",
    ),
    "Italian": (
        "ATTO PRIMO\n\nSCENA PRIMA\n\nNICCOLÒ: (piano) Dov'è il secchio?\nD'ORO: Nel pozzo.\n\nSCENA ULTIMA\n\n"
        "NICCOLÒ: Ancora!\nD'ORO: Sempre.\n",
        "NICCOLÒ=Dov'è il secchio? D'ORO=Nel pozzo. NICCOLÒ=Ancora! D'ORO=Sempre.",
        "piano",
    ),
    "Portuguese": (
        "PRIMEIRO ATO\n\nCENA I\n\nJOÃO (baixo) — E o balde?\n\nCONCEIÇÃO — No poço.\n\nCENA II\n\n"
        "JOÃO — Outra vez!\n\nCONCEIÇÃO — Sempre.\n",
        "JOÃO=E o balde? CONCEIÇÃO=No poço. JOÃO=Outra vez! CONCEIÇÃO=Sempre.",
        "baixo",
    ),
    "Russian": (
        "ДЕЙСТВИЕ ПЕРВОЕ\n\nЯвление I\n\nВ е р а (тихо). Где ведро?\n\nПервый купец. В колодце.\n\nПётр. Да.\n\n"
        "Явление II\n\nВ е р а. Опять!\n\nПервый купец. Всегда.\n\nПётр. Да.\n\nЗанавес\n",
        "ВЕРА=Где ведро? ПЕРВЫЙ КУПЕЦ=В колодце. ПЁТР=Да. ВЕРА=Опять! ПЕРВЫЙ КУПЕЦ=Всегда. ПЁТР=Да.",
        "тихо",
    ),
    "Chinese, with a space": (
        "第一幕\n\n第一场\n\n老王　（小声）桶呢？\n小李　在井里。\n\n"
        "第二场\n\n老王　又来了！\n小李　总是这样。\n\n——幕落\n",
        "老王=桶呢？ 小李=在井里。 老王=又来了！ 小李=总是这样。",
        "小声",
    ),
    "Japanese": (
        "桶\n\n登場人物\n花子\n太郎\n\n第一幕　第１場\n\n"
        "花子（小声で）「桶はどこ？」\n太郎「井戸の中。\nずっと前から」\n"
        "太郎、うつむく。\n\n第２場\n\n花子「また！」\n太郎「いつも」\n",
        "花子=桶はどこ？ 太郎=井戸の中。/ずっと前から 花子=また！ 太郎=いつも",
        "太郎、うつむく。",
    ),
}


@pytest.mark.parametrize(("text", "said", "direction"), SCRIPTS.values(), ids=SCRIPTS)
def test_speakers_scenes_and_directions_are_found(text, said, direction):
    script = read(text)
    assert " ".join(f"{name}={words}" for name, words in speeches(script)).replace("\n", "/") == said
    assert list(script.scenes()) == ["act-1-scene-1", "act-1-scene-2"]
    assert direction in directions(script)


@pytest.mark.parametrize(
    ("line", "act", "scene"),
    [
        ("ACTE III, SCÈNE XIV", 3, 14),
        ("SCÈNE DIX-HUITIÈME.", None, 0),
        ("Jornada tercera", 3, None),
        ("3. Akt", 3, None),
        ("Zwölfter Auftritt", None, 0),
        ("КАРТИНА ЧЕТВЁРТАЯ", None, 4),
        ("第二十一场：井边", None, 21),
        ("第十幕", 10, None),
        ("シーン３", None, 3),
        ("Actus Secundus. Scoena Tertia.", 2, 3),
    ],
)
def test_a_heading_gives_its_numbers(line, act, scene):
    assert (heading_in(line).act, heading_in(line).scene) == (act, scene)


@pytest.mark.parametrize("line", ["Act one of these parts.", "Cena fría, otra vez.", "第一场雪下得很大。", "scene two"])
def test_a_sentence_is_no_heading(line):
    assert heading_in(line) is None


def test_fountain_knows_a_name_in_any_alphabet():
    names = ["JOSÉ", "MRS. O’HARA", "ANN & BOB", "ΕΛΕΝΗ", "McCOY", "ŁUKASZ (V.O.)", "@小李"]
    text = ".ÉTÉ\n\n" + "".join(f"{name}\nHello.\n\n" for name in names) + "Élodie waits.\nShe sits.\n"
    script = parse_script(text, Path("a.fountain"))
    assert list(script.speakers()) == ["JOSÉ", "MRS. O’HARA", "ANN & BOB", "ΕΛΕΝΗ", "McCOY", "ŁUKASZ", "小李"]
    assert list(script.scenes()) == ["été"]


def test_a_stored_play_whose_heading_was_not_understood_keeps_its_first_scene_s_settings(tmp_path):
    (tmp_path / "script.fountain").write_text(".ÉTÉ\n\nANN\nHello.\n", "utf-8")
    (tmp_path / "play.toml").write_text('[scenes.opening]\nbackdrop = "stock:forest"\n')
    assert [(scene.name, scene.backdrop) for scene in read_play_folder(tmp_path).play.scenes] == [
        ("été", "stock:forest")
    ]
