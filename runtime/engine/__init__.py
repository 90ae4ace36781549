"""Runs one turn of a conversation. Free of Django: model, scripts, history and clock are passed in."""
