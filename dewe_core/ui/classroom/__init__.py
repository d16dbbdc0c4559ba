"""The lesson, the game and the invitation."""
