from django.db import models


class FileVersion(models.Model):
    """One saved state of one file of a bot. The latest versions of all files are the draft."""

    bot = models.ForeignKey("conversations.Bot", models.CASCADE, related_name="+", db_index=False)
    path = models.CharField(max_length=800)
    number = models.PositiveIntegerField()
    content = models.TextField(null=True, help_text="Null records that the file was deleted.")  # noqa: DJ001
    author = models.CharField(max_length=150)
    created_at = models.DateTimeField(auto_now_add=True)
    latest = models.BooleanField("in the draft", default=True)
    set_aside = models.BooleanField(default=False, help_text="It met a conflict, and never was in the draft.")
    tab = models.CharField(max_length=40, blank=True, help_text="The editor tab that saved it.")
    step = models.PositiveIntegerField(default=0, help_text="How many edits that tab had made by then.")
    provisional_since = models.DateTimeField(null=True, help_text="The tab's next autosave may take its place.")
    dropped = models.PositiveIntegerField(default=0, help_text="Characters that only the versions it replaced had.")

    objects = models.Manager["FileVersion"]()

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["bot", "path", "number"], name="%(class)s_number"),
            models.UniqueConstraint(fields=["bot", "path"], condition=models.Q(latest=True), name="%(class)s_latest"),
        ]
        # SQLite reads through a row's content to get at the later columns, so no query may go through old versions.
        indexes = [
            models.Index(fields=["bot", "id"], condition=models.Q(latest=True), name="%(class)s_draft"),
            models.Index(fields=["bot", "path", "tab", "step"], name="%(class)s_step"),
        ]

    def __str__(self) -> str:
        return f"{self.bot_id}/{self.path}, version {self.number}"
