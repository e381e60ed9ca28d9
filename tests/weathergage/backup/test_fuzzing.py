"""Whatever is typed or uploaded is read or refused, in little time and little memory."""

import signal
import tracemalloc
from contextlib import contextmanager, suppress

from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.core.cards import DECK, read_card
from engine.core.dice import MAX_DICE, Dice, dice
from engine.core.state import Refusal
from weathergage.backup.archive import MB


@contextmanager
def capped(seconds, megabytes):
    """The seconds are this process's own, so a busy machine does not use them up."""

    def too_slow(*_):
        raise AssertionError(f"It ran for {seconds} seconds.")

    before = signal.signal(signal.SIGVTALRM, too_slow)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * MB
    finally:
        tracemalloc.stop()
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def typing(*scraps):
    """Any text, or scraps of the real thing, either of them perhaps pasted many times over."""
    jumble = st.lists(st.sampled_from(scraps) | st.integers(0, 1200).map(str), max_size=5)
    once = st.text(max_size=20) | jumble.map("".join)
    return once | st.builds(str.__mul__, once, st.integers(2, 2000))


NUMERALS = ("²", "٣", "６", "9" * 30, "0", " ", ",", "+", "-", "−", "\0")


@settings(max_examples=400)
@given(typing("d", "D", "d6", "2d8", "!", *NUMERALS))
@example("1000d2!")
@example("9" * 5000 + "d6")
def test_dice_notation_is_refused_or_can_be_rolled(typed):
    with capped(2, 20), suppress(Refusal):
        read = dice(typed)
        assert dice(str(read)) == read and read.count <= MAX_DICE
        assert read.owed(read.roll(lambda: 0.3)) == 0


@settings(max_examples=400)
@given(typing("6 ", "3,", ";", *NUMERALS), st.booleans())
def test_typed_faces_are_refused_or_are_the_dies_own(typed, acing):
    thrown = Dice(3, 6, acing=acing)
    with capped(2, 20), suppress(Refusal):
        faces = thrown.read(typed)
        assert set(faces) <= {1, 2, 3, 4, 5, 6} and thrown.owed(faces) >= 0


@settings(max_examples=400)
@given(typing("q", "10", "ace", "of", "the", "s", "♥", "\ufe0f", "joker", "★", ".", " ", "İ"))
def test_a_typed_card_is_refused_or_is_still_in_the_deck(typed):
    with capped(2, 20), suppress(Refusal):
        assert read_card(typed, DECK[:20]) in DECK[20:]
