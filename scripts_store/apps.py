from django.apps import AppConfig


class ScriptsStoreConfig(AppConfig):
    name = "scripts_store"
    verbose_name = "Scripts"
