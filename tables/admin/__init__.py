"""The editors of tables, in the admin."""
