"""The editor's API. Views parse, authorise and call one function that does the work."""
