from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

from runtime.conversations import chores


class TeamsConfig(AppConfig):
    name = "talkloom.teams"

    def ready(self) -> None:
        from runtime.conversations.keys import note_uses
        from talkloom.teams.sign_in import record_sign_in
        from talkloom.teams.tidying import tidy

        user_logged_in.connect(record_sign_in)
        chores.every(5, note_uses)
        chores.every(3600, tidy)
