"""The admin: tables to edit, accounts to make, and games to look at."""
