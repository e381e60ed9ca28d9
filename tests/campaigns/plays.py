"""A rule for the forecast pool's workers to import."""


def total_of(notation, table):
    return table.roll("", notation)
