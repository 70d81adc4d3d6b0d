"""Import the chats that people export or paste."""

import json
from pathlib import Path

import pytest

from stage_server.play.script import SpokenLine, parse_script
from tests.support.documents import SAID, blocks, each, imported, left_out


@pytest.mark.parametrize(
    "form",
    [
        "[03/04/2024, 18:02:11] {name}: {words}",
        "[4/3/24, 6:02:11\u202fPM] ~\u202f{name}: {words}",
        "[03.04.24, 18:02:11] {name}: {words}",
        "[2024/4/3 下午6:02:11] {name}: {words}",
        "[18:02, 03/04/2024] {name}: {words}",
        "03/04/2024, 18:02 - {name}: {words}",
        "3/4/24, 6:02 p. m. - {name}: {words}",
        "03.04.2024 klo 18.02 - {name}: {words}",
        "03/04/2024 à 18:02 - {name} : {words}",
        "2024-04-03 18:02 - {name}: {words}",
        "<{name}> {words}",
        "18:02 <@{name}> {words}",
        "2024-04-03 18:02:11\t{name}\t{words}",
        "[18:02] {name}: {words}",
        "18:02:11 From {name} to Everyone:\n\t{words}",
        "18:02:11\t From  {name} : {words}",
        "00:01:02\t{name}:\t{words}",
        "{name} (00:01:02): {words}",
        "{name} \u2014 Today at 6:02 PM\n{words}",
        "{name} \u2014 03/04/2024 18:02\n{words}",
        "[03-Apr-24 06:02 PM] {name}#1234\n{words}\n",
        "{name}  [6:02 PM]\n{words}",
        "{name}\n  6:02 PM\n{words}\n",
        "{name}, [03.04.2024 18:02]\n{words}\n",
        "{name}   0:03\n{words}\n",
        "1\n00:00:01.000 --> 00:00:02.500\n{name}: {words}\n",
        "00:00:01.000 --> 00:00:02.500\n<v {name}>{words}</v>\n",
    ],
)
def test_each_style_of_chat_is_read_and_no_time_is_spoken(form):
    assert blocks(imported(each(f"{form}\n"))) == SAID


def test_whatsapp_keeps_every_line_of_a_message_and_leaves_out_its_own_words():
    lines = ["Ann added you", "Ann: Bring:\nmilk: two pints", "❤: <Media omitted>", "❤: No. <This message was edited>"]
    lines += ['Ann changed the subject to "Tea: today"', "+44 7700 900123: \u200eBild weggelassen", "Ann: Please."]
    draft = imported("".join(f"03/04/2024, 18:02 - {line}\n" for line in lines))
    assert blocks(draft) == ["Ann/Bring:/milk: two pints", "Heavy Black Heart/No.", "Ann/Please."]
    for words in ("added you", "Media omitted", "was edited", "Tea: today", "Bild weggelassen", "18:02"):
        assert words in left_out(draft)


def test_a_script_that_mentions_times_is_no_chat():
    script = "".join(f"Kitchen, 6:0{n} PM\n\n{each('{name}: {words}@')}Garden, 7:0{n} PM\n\n" for n in range(3))
    assert imported(script.replace("@", "\n\n")).format == "text"


@pytest.mark.parametrize(
    "export",
    [
        {
            "messages": [
                {"type": "service", "actor": "Ann", "action": "joined"},
                {"type": "message", "from": "Ann", "text": ["Hi ", {"type": "bold", "text": "Bob"}, " & co"]},
                {"type": "message", "from": "Bob", "text": "Look.", "photo": "cat.jpg"},
            ]
        },
        {
            "messages": [
                {"type": "GuildMemberJoin", "author": {"name": "Ann"}, "content": "joined"},
                {"type": "Default", "author": {"name": "ann_1", "nickname": "Ann"}, "content": "Hi Bob & co"},
                {"type": "Reply", "author": {"name": "Bob"}, "content": "Look.", "attachments": [{}]},
            ]
        },
        [
            {"ts": "1", "subtype": "channel_join", "user": "U1", "text": "joined"},
            {"ts": "2", "user": "U1", "user_profile": {"real_name": "Ann"}, "text": "Hi <@U2> &amp; co"},
            {"ts": "3", "user": "U2", "user_profile": {"real_name": "Bob"}, "text": "Look.", "files": [{}]},
        ],
    ],
    ids=["Telegram", "Discord", "Slack"],
)
def test_a_json_export_speaks_only_what_people_wrote(export):
    draft = imported(json.dumps(export))
    assert blocks(draft) == ["Ann/Hi Bob & co", "Bob/Look."]
    assert "Ann joined" in left_out(draft)
    assert "Bob: " in left_out(draft)


def test_telegrams_page_gives_a_joined_or_forwarded_message_to_whoever_sent_the_last():
    page = """<html><div class="text bold">Family</div><div class="message service">3 April</div>
      <div class="message"><div class="from_name">Ann</div><div class="text">One<br>two</div></div>
      <div class="message joined"><div class="forwarded body"><div class="from_name">News</div>
      <div class="text">Rain.</div></div></div>
      <div class="message"><div class="from_name">Bob</div><div class="text">Oh.</div></div>"""
    draft = imported(page)
    assert blocks(draft) == ["Ann/One/two", "Ann/Rain.", "Bob/Oh."]
    assert left_out(draft) == "3 April | News | Family"


def test_someone_who_has_only_a_phone_number_gets_a_part():
    chat = each("03/04/2024, 18:02 - {name}: {words}\n").replace("BOB", "+44 7700 900123")
    passages = parse_script(imported(chat).fountain, Path("script")).passages
    assert [line.speaker for line in passages if isinstance(line, SpokenLine)] == ["ANN", "Number +44 7700 900123"] * 2
