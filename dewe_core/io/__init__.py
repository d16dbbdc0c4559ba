"""Files in general: text, tables, spreadsheets, databases and atomic storage."""
