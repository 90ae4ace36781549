"""Hints about a script: what is probably a mistake, though it keeps nobody from deploying."""
