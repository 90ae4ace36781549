import re

# Five digits, with or without spaces between them.
value = re.sub(r"\s", "", str(value))

if not re.fullmatch(r"[0-9]{5}", value):
    raise ValueError("A postcode has five digits, like 10115.")
