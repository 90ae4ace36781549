"""Background work on one machine: Celery tasks with no broker, in a child process that lives while there are jobs."""
