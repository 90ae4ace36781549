"""Finds the label whose examples a message resembles, with no language model and nothing to train."""
