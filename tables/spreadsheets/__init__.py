"""The admin's tables as CSV and XLSX files."""
