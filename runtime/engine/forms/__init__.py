"""Forms: message → offered values → types → field validators → form validator → slots.

`understanding` finds the values in a message, `open_form` holds the answers, `validation` decides on them,
`replies` says what comes next, and `nodes.form` puts these in order.
"""
