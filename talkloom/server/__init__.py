"""Daphne, with bounds on what a client can make it hold, and a stop that lets turns end."""
