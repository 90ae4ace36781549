"""Lets any client of OpenAI's Chat Completions talk to a bot as if it were a model."""
