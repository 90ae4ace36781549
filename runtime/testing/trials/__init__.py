"""Trying one script on samples, through the engine and in real workers, with no chat, no model and nothing stored."""
