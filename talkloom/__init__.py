"""The Django project: settings, server, command line and accounts."""
