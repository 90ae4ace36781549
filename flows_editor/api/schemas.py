"""The base of what the editor and the server say to each other, from which the browser's types are generated."""

from pydantic import ConfigDict

from runtime.documented import Documented


class Schema(Documented):
    model_config = ConfigDict(extra="forbid")
