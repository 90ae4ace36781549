"""Who may use the editor."""
