"""Django app: stores knowledge files, and indexes them in the background."""
