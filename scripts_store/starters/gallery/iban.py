import re

value = re.sub(r"\s", "", str(value)).upper()

if not re.fullmatch(r"[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}", value):
    raise ValueError("An IBAN starts with a country, like DE89.")

# The check digits catch nearly every typing error.
digits = "".join(str(int(sign, 36)) for sign in value[4:] + value[:4])
if int(digits) % 97 != 1:
    raise ValueError("This IBAN has a typing error.")
