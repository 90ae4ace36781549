"""A bot's knowledge files: reading them, their index, and search."""
