"""Decide whether a seat's model should be asked for a reply. Every reply is paid for."""

from typing import Literal

from stage_server.rules.prompter import Prompter

Purpose = Literal["wake", "again", "more", "passed"]
"""Why an agent asks to call its model.

- `wake`: there is something new to answer.
- `again`: the last attempt failed, or was cut short.
- `more`: the model makes one tool call a reply, and may have more to do.
- `passed`: the model only observed.
"""


def is_worth_a_call(prompter: Prompter, role: str, purpose: Purpose) -> bool:
    """Whether to pay for a call to this seat's model: the reason for waking it must still apply.

    For the purpose `more`, the role must also have something left to do. For `passed`, it must have an unanswered cue.
    """
    book = prompter.book
    if book.beat is None or not prompter.wakes.still_wanted(role):
        return False
    if purpose == "more":
        return book.has_steps_left(role) or _has_butted_in_from_the_wings(prompter, role)
    if purpose == "passed":
        return book.prompting and book.owes(role) and book.beat.kind != "remark"
    return True


def _has_butted_in_from_the_wings(prompter: Prompter, role: str) -> bool:
    """Whether the actor's one line out of turn brought it on stage, so that it should get another call to exit."""
    seat = prompter.seats[role]
    if seat.waking is None or seat.waking.reason != "chance" or seat.acts_unobserved != 1:
        return False
    unread = (news for news in prompter.news if news.event_id > seat.cursor)
    own_events = sum(news.role == role and not news.is_reaction for news in unread)
    return own_events > 1  # one call, logged as an entrance and a line
