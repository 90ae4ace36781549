"""Finding, exporting and erasing live conversations and what they submitted."""
