import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("conversations", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="FlowVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("path", models.CharField(max_length=800)),
                ("number", models.PositiveIntegerField()),
                ("content", models.TextField(help_text="Null records that the file was deleted.", null=True)),
                ("author", models.CharField(max_length=150)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("latest", models.BooleanField(default=True, verbose_name="in the draft")),
                (
                    "set_aside",
                    models.BooleanField(default=False, help_text="It met a conflict, and never was in the draft."),
                ),
                ("tab", models.CharField(blank=True, help_text="The editor tab that saved it.", max_length=40)),
                ("step", models.PositiveIntegerField(default=0, help_text="How many edits that tab had made by then.")),
                (
                    "provisional_since",
                    models.DateTimeField(help_text="The tab's next autosave may take its place.", null=True),
                ),
                (
                    "dropped",
                    models.PositiveIntegerField(
                        default=0, help_text="Characters that only the versions it replaced had."
                    ),
                ),
                (
                    "bot",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="conversations.bot",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(condition=models.Q(("latest", True)), fields=["bot", "id"], name="flowversion_draft"),
                    models.Index(fields=["bot", "path", "tab", "step"], name="flowversion_step"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("bot", "path", "number"), name="flowversion_number"),
                    models.UniqueConstraint(
                        condition=models.Q(("latest", True)), fields=("bot", "path"), name="flowversion_latest"
                    ),
                ],
            },
        ),
    ]
