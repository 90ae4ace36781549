"""Authoring: bots, drafts, versions, deploying, the editor API and the dev chat."""
