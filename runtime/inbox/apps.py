from django.apps import AppConfig


class InboxConfig(AppConfig):
    name = "runtime.inbox"

    def ready(self) -> None:
        from runtime.conversations import chores, store
        from runtime.inbox import mirroring, timeouts

        store.turns_stored.connect(mirroring.follow)
        chores.every(timeouts.LOOK_SECONDS, timeouts.end_overdue_handovers)
