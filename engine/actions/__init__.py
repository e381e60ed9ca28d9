"""Every change to play is an action: running one, pausing it, and undoing it."""
