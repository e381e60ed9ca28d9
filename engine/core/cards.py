"""The 54-card deck. A card is its rank and suit, as in `Q♠`; the Jokers are `1★` and `2★`."""

import re
from collections.abc import Collection

from engine.core.state import Refusal

SUITS = {"♠": "Spades", "♥": "Hearts", "♦": "Diamonds", "♣": "Clubs"}
RANKS = {
    "2": "Two",
    "3": "Three",
    "4": "Four",
    "5": "Five",
    "6": "Six",
    "7": "Seven",
    "8": "Eight",
    "9": "Nine",
    "10": "Ten",
    "J": "Jack",
    "Q": "Queen",
    "K": "King",
    "A": "Ace",
}
JOKERS = ("1★", "2★")
DECK = (*(rank + suit for suit in SUITS for rank in RANKS), *JOKERS)

_RANK_WORDS = {word.lower(): rank for rank, name in RANKS.items() for word in (rank, name)}
_RANK_WORDS |= {"t": "10", "deuce": "2"}
_SUIT_WORDS = {
    word.lower(): suit
    for (suit, name), hollow in zip(SUITS.items(), "♤♡♢♧", strict=True)
    for word in (suit, hollow, name, name[:-1], name[0])
}
_TYPED = re.compile(f"(?:the)?({'|'.join(_RANK_WORDS)})(?:of)?({'|'.join(_SUIT_WORDS)})")
_TYPED_JOKER = re.compile(r"(?:the|a)?(?:red|black)?joker|jo|jk|[12]?★")


def rank_of(card: str) -> str:
    return card[:-1]


def suit_of(card: str) -> str:
    return card[-1]


def card_name(card: str) -> str:
    return "Joker" if card in JOKERS else f"{RANKS[rank_of(card)]} of {SUITS[suit_of(card)]}"


def read_card(typed: str, drawn: Collection[str] = ()) -> str:
    """The card meant by `qs`, `Q♠` or `queen of spades`, which must still be in the deck."""
    # Phone keyboards follow a suit with a variation selector.
    tidy = re.sub(r"[\s.\-\ufe0e\ufe0f]", "", typed.lower())
    if _TYPED_JOKER.fullmatch(tidy):
        meant: tuple[str, ...] = JOKERS
    elif match := _TYPED.fullmatch(tidy):
        meant = (_RANK_WORDS[match[1]] + _SUIT_WORDS[match[2]],)
    else:
        raise Refusal(f"“{typed[:40]}” is not a card. Type it like qs, 10h or joker.")
    for card in meant:
        if card not in drawn:
            return card
    raise Refusal(f"The {card_name(meant[0])} has already been drawn since the last shuffle.")
