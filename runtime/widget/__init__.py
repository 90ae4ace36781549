"""The chat widget and page that visitors use."""
