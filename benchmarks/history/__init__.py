"""Lists and charts over many stored conversations."""
