"""What a bot is: its Pydantic model, its checks and its folder format.

The model fixes only the shape of a bot, so that any half-finished draft fits it.
Whether a bot can run is decided in `checks`.
"""
