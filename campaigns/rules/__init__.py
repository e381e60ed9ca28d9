"""Dice, cards and characters: the rules that every part of the game shares."""
