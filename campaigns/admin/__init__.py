"""The admin's pages for accounts to make, and games to look at."""
