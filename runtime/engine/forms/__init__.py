"""Forms: message → offered values → types → limits → field validators → form validator → read-back → slots.

`understanding` finds what a message offers (`by_rules`, `by_model`), `open_form` holds the answers, `validation`
decides on them, `replies` says what comes next, and `nodes.form` puts these in order.
"""
