"""Brings about the turns of reminders that are due."""
