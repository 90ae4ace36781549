"""The conversations that wait for a person."""
