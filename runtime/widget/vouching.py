"""A site vouches for its signed-in customer with a JWT, signed with the widget's secret."""

import json
import secrets

from runtime.conversations.encryption import decrypt, encrypt
from runtime.engine.ports import Json
from runtime.engine.users import vouched
from runtime.sdk.values import json_object
from runtime.widget.models import Widget
from runtime.widget.publishing import change
from runtime.widget.refusals import Refused

LEEWAY_SECONDS = 30  # for the site's clock
_ABOUT_THE_TOKEN = {"sub", "exp", "iat", "nbf", "iss", "aud", "jti"}


def renew_secret(widget: Widget) -> str:
    change(widget, encrypted_secret=encrypt("secrets", secret := secrets.token_urlsafe(32)))
    return secret


def secret_of(widget: Widget) -> str | None:
    return decrypt("secrets", widget.encrypted_secret)


def user_in(signed: str, widget: Widget) -> Json:
    import jwt

    if (secret := secret_of(widget)) is None:
        raise Refused(401, "sign_in", "This widget has no secret with which to check a user's JWT.")
    try:
        claims = jwt.decode(
            signed,
            secret,
            algorithms=["HS256"],
            leeway=LEEWAY_SECONDS,
            options={"require": ["exp", "sub"], "verify_aud": False, "verify_sub": False},
        )
        about_user = {name: value for name, value in claims.items() if name not in _ABOUT_THE_TOKEN}
        return vouched(json_object(json.dumps(about_user | {"id": claims["sub"]})))
    except (jwt.PyJWTError, ValueError, TypeError, OverflowError) as error:
        raise Refused(401, "sign_in", f"The user's JWT is not accepted: {error}") from None
