"""The chat API. It shows messages, slots and public events: never a prompt, unprocessed model text or a traceback."""
