"""Editable tables, their spreadsheets and their editors."""
