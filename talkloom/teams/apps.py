from django.apps import AppConfig

from runtime.conversations import chores


class TeamsConfig(AppConfig):
    name = "talkloom.teams"

    def ready(self) -> None:
        from runtime.conversations.keys import note_uses

        chores.every(5, note_uses)
