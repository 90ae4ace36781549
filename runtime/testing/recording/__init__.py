"""Makes a test of a conversation that has taken place."""
