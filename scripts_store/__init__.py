"""The scripts of each bot, their versions and their starting templates."""
