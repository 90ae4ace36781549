"""Runs stored turns against another version of their bot, with no effect outside."""
