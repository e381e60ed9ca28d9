"""The forecast pool."""

import time

import pytest

from engine import forecasts
from engine.forecasts import RUNS, forecast, percentile
from tests.engine.plays import total_of


@pytest.fixture
def brief_forecasts():
    """These have their full length."""


@pytest.fixture(autouse=True)
def fresh_pool():
    yield
    forecasts.stop()


def finished(inputs):
    for _ in range(3000):
        if (found := forecast(total_of, inputs)).done:
            return found
        time.sleep(0.02)
    raise AssertionError("The forecast never finished.")


def test_a_forecast_matches_exact_odds_and_is_the_same_when_asked_afresh():
    found = finished("2d6")
    assert found.runs == RUNS
    assert found.share(lambda total: total == 7) == pytest.approx(1 / 6, abs=found.margin)
    assert percentile(found.samples, 50) == 7
    forecasts.stop()
    assert finished("2d6").samples == found.samples


def test_a_forecast_that_nobody_asks_for_is_dropped_until_someone_does(monkeypatch):
    monkeypatch.setattr(forecasts, "WANTED_SECONDS", -1)
    forecast(total_of, "3d6")
    [job] = forecasts._own._jobs.values()
    assert [batch.result() for batch in job.batches.values()] == [None] * len(forecasts.BATCHES)
    monkeypatch.undo()
    assert finished("3d6").runs == RUNS


def test_a_full_queue_takes_no_more_work(monkeypatch):
    monkeypatch.setattr(forecasts, "MAX_QUEUED", 1)
    monkeypatch.setattr(forecasts, "WANTED_SECONDS", 60)
    forecast(total_of, "1000d6")
    waiting = forecast(total_of, "1d4")
    assert (waiting.runs, waiting.done, len(forecasts._own._jobs)) == (0, False, 1)
    assert finished("1d4").runs == RUNS
