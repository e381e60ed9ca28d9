"""A rule for the forecast pool's workers to import."""


def total_of(notation, roller):
    return roller.roll("", notation)
