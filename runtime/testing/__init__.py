"""Runs a bot's conversation tests. `runner.run_tests` gives results; `report` and `junit` write them out."""
