# For a field of the type email.
DOMAINS = ("example.com", "example.org")

value = value.lower()

if value.rpartition("@")[2] not in DOMAINS:
    raise ValueError("Please use your work address.")
