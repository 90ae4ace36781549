"""Times each feature through the interface that users call, on a small bot and on four large ones."""
