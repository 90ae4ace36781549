# For a field of the type date. Monday is 0 and Sunday is 6.
CLOSED_WEEKDAYS = (5, 6)
HOLIDAYS = ((1, 1), (12, 25), (12, 26))  # month, day

if value.weekday() in CLOSED_WEEKDAYS:
    raise ValueError("We are closed at weekends.")

if (value.month, value.day) in HOLIDAYS:
    raise ValueError("We are closed on that holiday.")
