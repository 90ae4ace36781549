"""Tells other systems when a form completes or a handover starts."""
