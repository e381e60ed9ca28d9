"""The kinds of line that a ship's history holds, and how much each matters."""

from engine.core.lines import LineKind, Weight

PAYMENT = LineKind("payment")
TRADE = LineKind("trade", Weight.NOTABLE)
REFITTING = LineKind("refit", Weight.NOTABLE)
LAUNCH = LineKind("launch", Weight.MAJOR)
CHANGE_OF_HANDS = LineKind("change of hands", Weight.MAJOR)
SHIP_LOST = LineKind("ship lost", Weight.MAJOR)
CHARACTER_LOST = LineKind("character lost", Weight.MAJOR)
DAMAGE = LineKind("damage", Weight.NOTABLE)
CASUALTIES = LineKind("casualties", Weight.NOTABLE)
HAGGLING = LineKind("haggling")
SHARE_OUT = LineKind("share-out", Weight.NOTABLE)
MOOD = LineKind("mood", Weight.NOTABLE)
DESERTION = LineKind("desertion", Weight.NOTABLE)
PLUNDER = LineKind("plunder", Weight.MAJOR)
