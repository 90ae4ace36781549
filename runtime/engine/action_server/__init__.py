"""Speaks the protocol of Rasa's action servers: what they are told, and what their answers do."""
