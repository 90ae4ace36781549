from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class TeamsConfig(AppConfig):
    name = "talkloom.teams"

    def ready(self) -> None:
        from talkloom.teams.sign_in import record_sign_in

        user_logged_in.connect(record_sign_in)
