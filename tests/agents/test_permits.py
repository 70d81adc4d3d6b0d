"""One job's model calls are permitted, paced and counted. No Hermes is run."""

from pathlib import Path

import pytest

from stage_server.agents.budget import Budget
from stage_server.agents.connection import ModelConnection
from stage_server.agents.hermes import permits as permits_module
from stage_server.agents.hermes.jobs import JobWatcher
from stage_server.agents.hermes.permits import Permits
from stage_server.agents.hermes.reports import DriverReport
from stage_server.agents.listings import Listing
from stage_server.agents.models import Model
from stage_server.agents.openrouter import Account
from stage_server.agents.prices import Price

ASKING = DriverReport(type="asking", tokens=1000)
AGAIN = DriverReport(type="asking", tokens=1000, purpose="again")
BUSY = DriverReport(
    type="attempt", fault={"status": 429, "error": "Busy", "headers": {"retry-after": "1"}, "began": False}
)
TOKENS = {"fresh": 600, "cache_read": 400, "cache_write": 0, "output": 100}


def permits_for(price=None, turns=9, seconds=60):
    connection = ModelConnection(Path(), Model("a/b"), listing=Listing(price))
    return Permits("ann", connection, Budget(5, print), JobWatcher(), str, turns, seconds)


@pytest.mark.parametrize(
    ("usage", "price", "cost"),
    [
        (TOKENS | {"cost": 0.5, "guessed_cost": 0.1}, Price(0.001, 0.01, 0.0001), 0.5),
        (TOKENS | {"cost": 0, "guessed_cost": 0.1}, Price(0.001, 0.01, 0.0001), 0),
        (TOKENS | {"cost": None, "guessed_cost": 0.1}, Price(0.001, 0.01, 0.0001), 1.64),
        (TOKENS | {"cost": None, "guessed_cost": 0.1}, None, 0.1),
        (TOKENS | {"cost": None, "guessed_cost": None}, None, None),
        (None, Price(0.001, 0.01, 0.0001), 2),
        (None, None, None),
    ],
)
async def test_a_call_costs_what_was_charged_or_else_the_listed_price_or_else_hermes_s_guess(usage, price, cost):
    permits = permits_for(price)
    await permits.ask(ASKING)
    await permits.count(DriverReport(type="attempt", usage=usage, tokens=100))
    await permits.close()
    assert dict(permits.spent) == {"calls": 1, "input_tokens": 1000, "output_tokens": 100, "cost": cost, "refused": 0}


async def test_waiting_uses_no_turn_and_none_of_the_job_s_time():
    permits = permits_for(turns=1, seconds=3.5)
    await permits.ask(ASKING)
    for _ in range(4):
        await permits.count(BUSY)
        assert await permits.ask(AGAIN) == ""
    assert (permits.halted.done(), permits.spent.refused, permits.spent.calls) == (False, 4, 0)


async def test_a_provider_that_stays_busy_is_given_up_in_the_end(monkeypatch):
    monkeypatch.setattr(permits_module, "LONGEST_WAIT", 1.5)
    permits = permits_for()
    answers = []
    for _ in range(3):
        answers.append(await permits.ask(AGAIN))
        await permits.count(BUSY)
    ending = permits.halted.result()
    assert (answers, ending.how, ending.lasting) == (["", "", None], "failed", True)
    assert ending.text.endswith("429: Busy.")


@pytest.mark.parametrize(
    ("slug", "free_tier", "limit"), [("a/b", False, None), ("a/b", True, 20), ("a/b:free", False, 20)]
)
def test_free_models_and_free_tier_accounts_are_paced_from_the_start_with_one_limiter_a_model(slug, free_tier, limit):
    account = Account(None, free_tier, None, {})
    budget = Budget(5, print)
    first, second, other = (ModelConnection(Path(), Model(each), account=account) for each in (slug, slug, "c/d"))
    assert budget.rate_limiter_for(first).calls_per_minute == limit
    assert budget.rate_limiter_for(first) is budget.rate_limiter_for(second) is not budget.rate_limiter_for(other)
