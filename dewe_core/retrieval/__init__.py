"""The reverse dictionary. Start at lookup.py."""
