"""Timings of the installed product, from outside. They are no part of `make test`."""
