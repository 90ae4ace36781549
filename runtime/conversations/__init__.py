"""The Django app behind every chat: deployments, the log of turns, keys, the model connection and the chat API."""
