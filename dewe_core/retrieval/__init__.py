"""The reverse dictionary. Start at ranking.py."""
