"""The dev chat, which runs the draft and lets its author look into it and step in."""

from flows_editor.dev_chat.socket import DevChat

__all__ = ["DevChat"]
