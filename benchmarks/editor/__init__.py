"""How fast the editor is, in Chromium and against a running server."""
