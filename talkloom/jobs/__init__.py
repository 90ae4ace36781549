"""Background work. The table of jobs says what is to do; Celery workers do it, or else a child of the server."""
