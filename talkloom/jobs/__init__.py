"""Background work. Tables say what is to do; Celery workers do it, or else the server or a child of it."""
