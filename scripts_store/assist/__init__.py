"""Completion, hover, signatures, lint and formatting for scripts. All of it parses them; nothing here runs one."""
