from django.apps import AppConfig


class FlowsEditorConfig(AppConfig):
    name = "flows_editor"
    verbose_name = "Flows"
