import ssl

from celery import Celery
from django.conf import settings

app = Celery("talkloom", broker=settings.REDIS_URL)
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,
    worker_prefetch_multiplier=1,
    worker_lost_wait=1,
    worker_cancel_long_running_tasks_on_connection_loss=True,  # spares a warning; it ends no task of ours
    worker_enable_remote_control=False,
    broker_connection_max_retries=None,
    # No message needs redelivery, and a worker whose acknowledgement meets a restart of Redis takes no more.
    broker_transport_options={"ack_emulation": False, "socket_connect_timeout": 2, "socket_timeout": 5},
    broker_use_ssl=str(settings.REDIS_URL).startswith("rediss:") and {"ssl_cert_reqs": ssl.CERT_REQUIRED},
)
app.autodiscover_tasks()
