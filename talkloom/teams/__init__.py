"""Who may do what with which bot, and the record of what they did."""
