"""What else must change in texts, scripts and tests once something has a new name.

Nothing here stores or runs anything.
The editor itself changes the name and the settings that hold nothing but a name, such as `next` (draft/references.ts).
"""
