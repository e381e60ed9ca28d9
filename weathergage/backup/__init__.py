"""Keeping campaigns safe: backups, export and import, and deletion that can be taken back."""
