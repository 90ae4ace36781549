"""Turns a Rasa 3.x project into an ordinary bot. It runs none of the project's code."""
