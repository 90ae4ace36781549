from django.apps import AppConfig


class CompletionsConfig(AppConfig):
    name = "runtime.completions"

    def ready(self) -> None:
        from runtime.completions import exchanges
        from runtime.conversations import chores

        chores.every(3600, exchanges.prune)
