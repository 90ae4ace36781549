# `value` is the answer, already of the field's type.
# Raise ValueError to ask again, or assign to `value` to change it.
if isinstance(value, str):
    value = " ".join(value.split())

    if len(value) > 200:
        raise ValueError("Please keep it under 200 characters.")
