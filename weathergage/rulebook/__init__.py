"""The rules reference. Its text is the TOML files here; its tables come from the database."""
