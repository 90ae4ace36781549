from celery import Celery

app = Celery("talkloom")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
