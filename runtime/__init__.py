"""Everything that answers a message."""
