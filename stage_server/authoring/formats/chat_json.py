"""Read the chats that Telegram, Discord and Slack export as JSON."""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from stage_server.authoring.decoding import decode_script
from stage_server.authoring.document import Document, Paragraph
from stage_server.authoring.formats.archive import Archive
from stage_server.authoring.formats.chat_messages import left_out, message
from stage_server.authoring.formats.xml_tree import check_markup_size, tidy
from stage_server.errors import InputError
from stage_server.limits import TEXT_FILE_BYTES
from stage_server.play.structure import json_excess
from stage_server.text_files import size_past_limit

SLACK_DAY = re.compile(r"(?:.*/)?([^/]+)/\d{4}-\d\d-\d\d\.json")
"""Matches the name of one day's file in Slack's export, and gives its channel."""
_SAID = ("", "message", "Default", "Reply", "thread_broadcast", "file_share", "bot_message", "me_message")
"""The types of message that someone wrote. The others are the program's own."""
_MEDIA = ("photo", "file", "media_type", "poll", "attachments", "files", "embeds", "stickers", "location_information")


def read_chat_json(data: bytes, path: Path, encoding: str | None) -> Document:
    """Read one JSON file of messages. Raises InputError if it is damaged, past a limit or not a chat."""
    export = _parse(data, path, encoding)
    chats = _list(_field(_field(export, "chats"), "list")) or [export]
    paragraphs = []
    for chat in chats:
        if name := tidy(_text(chat, "name") or _text(_field(chat, "channel"), "name")):
            paragraphs.append(Paragraph("heading" if len(chats) > 1 else "title", name, "message 1"))
        paragraphs += _messages(_list(chat) or _list(_field(chat, "messages")), {}, "")
    if not any(each.kind == "speaker" for each in paragraphs):
        raise InputError(f"{path}: this is JSON, but has no messages as Telegram, Discord or Slack exports them.")
    return _as_document(paragraphs, path)


def read_slack_archive(archive: Archive, encoding: str | None) -> Document:
    """Read Slack's export of a workspace. Each channel is a scene."""
    names = {}
    for name in archive.names:
        if name.rpartition("/")[2] == "users.json":
            users = _list(_parse(archive.read(name), archive.path / name, encoding))
            names = {_text(user, "id"): _name_in(_field(user, "profile")) or _name_in(user) for user in users}
    paragraphs, channel = [], ""
    for name in sorted(archive.names):
        if day := SLACK_DAY.fullmatch(name):
            place = f"{tidy(name)}, "
            if day[1] != channel:
                channel = day[1]
                paragraphs.append(Paragraph("heading", tidy(channel), f"{place}message 1"))
            paragraphs += _messages(_list(_parse(archive.read(name), archive.path / name, encoding)), names, place)
    return _as_document(paragraphs, archive.path)


def _as_document(paragraphs: list[Paragraph], path: Path) -> Document:
    if (size := sum(len(each.text) for each in paragraphs)) > TEXT_FILE_BYTES:
        raise InputError(f"{path}: the text in this is {size_past_limit(size, TEXT_FILE_BYTES)}. Export fewer days.")
    return Document("a chat", paragraphs)


def _parse(data: bytes, path: Path, encoding: str | None) -> object:
    check_markup_size(data, path)
    text = decode_script(data.replace("\u2028".encode(), b"\\n"), path, encoding or "utf-8-sig").text
    if excess := json_excess(text):
        raise InputError(f"{path}:{excess[0]}: {excess[1]}")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: this JSON is damaged: {error.msg}. Export the chat again.") from error


def _field(record: object, key: str) -> object:
    return record.get(key) if isinstance(record, dict) else None


def _text(record: object, *keys: str) -> str:
    """The first of these fields that has text in it."""
    return next((value for key in keys if isinstance(value := _field(record, key), str) and value), "")


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _name_in(profile: object) -> str:
    return _text(profile, "nickname", "global_name", "display_name", "real_name", "name", "username")


def _sender(record: object) -> str:
    profile = _field(record, "author") or _field(record, "user_profile")
    return _name_in(profile) or _text(record, "from", "actor", "author", "sender_name", "username")


def _messages(records: list[Any], names: dict[str, str], file: str) -> Iterator[Paragraph]:
    """Yield the paragraphs of a list of messages. `names` has Slack's users by id, and `file` opens each place."""
    records = [record for record in records if isinstance(record, dict)]
    for record in records:
        if _text(record, "user") and _sender(record):
            names.setdefault(_text(record, "user"), _sender(record))
    for number, record in enumerate(records, 1):
        place, user = f"{file}message {number}", _text(record, "user")
        name = names.get(user) or _sender(record) or user
        pieces = (each if isinstance(each, str) else _text(each, "text") for each in _list(_field(record, "text")))
        words = _text(record, "text", "content") or "".join(pieces)
        if _field(record, "ts"):
            words = _without_slack_markup(words, names)
        yield from left_out(_text(record, "date", "timestamp", "ts"), place, "date or time")
        is_known = name or _field(record, "from_id")  # a deleted account has no name
        if is_known and _text(record, "subtype", "type") in _SAID:
            yield from message(name, words, place)
        else:
            yield from left_out(f"{name} {words or _text(record, 'action', 'type')}", place, "system message")
        if media := next((key for key in _MEDIA if _field(record, key)), ""):
            yield from left_out(f"{name}: {_text(record, media) or media}", place, "media, link or deleted message")


def _without_slack_markup(words: str, names: dict[str, str]) -> str:
    """Write out Slack's mentions and links, such as `<@U123>`, as it shows them."""

    def shown(found: re.Match[str]) -> str:
        target, _, label = found[1].partition("|")
        return label or names.get(target.removeprefix("@"), target.lstrip("!"))

    return html.unescape(re.sub(r"<([^<>]+)>", shown, words))
