"""Charts, places and winds."""
