from django.db import models


class StoredFile(models.Model):
    """The bytes of a knowledge file. Drafts, their history and deployments share them by their digest."""

    bot = models.ForeignKey("conversations.Bot", models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=64)
    size = models.PositiveIntegerField()
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bot", "digest"], name="one_file_per_digest")]

    def __str__(self) -> str:
        return self.digest


class IndexEntry(models.Model):
    """A file that the bot's index is to hold. A pending one is a job, and stays one until it is done."""

    bot = models.ForeignKey("conversations.Bot", models.CASCADE, related_name="+", db_index=False)
    language = models.CharField(max_length=8)
    key = models.CharField(max_length=400)
    pending = models.BooleanField(default=True, db_index=True)
    deployed = models.BooleanField(default=False, help_text="Then it stays, so that a rollback has nothing to index.")
    dropped = models.BooleanField(default=False, help_text="Then the job is to take it out of the index.")
    author_language = models.CharField(max_length=8, help_text="In which to say why it cannot be read.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bot", "language", "key"], name="one_entry_per_key")]

    def __str__(self) -> str:
        return self.key
