from celery import Celery

app = Celery("talkloom")
app.autodiscover_tasks()
