from django.apps import AppConfig


class ConversationsConfig(AppConfig):
    name = "runtime.conversations"
    verbose_name = "Runtime"
