"""Entities, actions, undo, dice, screens, live updates and background work. It knows no game."""
