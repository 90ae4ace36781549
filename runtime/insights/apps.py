from django.apps import AppConfig


class InsightsConfig(AppConfig):
    name = "runtime.insights"

    def ready(self) -> None:
        from runtime.conversations import store
        from runtime.insights import counting

        store.turns_stored.connect(counting.count_turns)
