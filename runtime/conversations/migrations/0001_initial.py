import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Bot",
            fields=[
                ("id", models.CharField(max_length=80, primary_key=True, serialize=False)),
                (
                    "rollbacks",
                    models.PositiveIntegerField(
                        default=0, help_text="Each one frees all conversations from their pin."
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Tells it from a deleted bot with the same id."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ModelConnection",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, unique=True)),
                ("base_url", models.TextField()),
                ("model", models.CharField(max_length=200)),
                ("encrypted_key", models.TextField()),
                ("provider", models.CharField(default="other", max_length=20)),
                ("fallback", models.CharField(max_length=80, null=True)),
                ("functions", models.CharField(default="tools", max_length=10)),
                ("deadline", models.FloatField(default=120)),
                ("context_size", models.PositiveIntegerField(null=True)),
                ("starts_in_reasoning", models.BooleanField(default=False)),
                ("managed", models.BooleanField(default=False)),
                ("is_default", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="ApiKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("beginning", models.CharField(max_length=12)),
                ("author", models.CharField(max_length=150)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("name", models.CharField(blank=True, default="", max_length=80)),
                ("all_bots", models.BooleanField(default=True)),
                ("reads_transcripts", models.BooleanField(default=True)),
                ("rest_only", models.BooleanField(default=False, help_text="It may sit in a web page.")),
                ("per_minute", models.PositiveIntegerField(null=True)),
                ("expires_at", models.DateTimeField(null=True)),
                ("last_used_at", models.DateTimeField(null=True)),
                ("bots", models.ManyToManyField(blank=True, related_name="keys", to="conversations.bot")),
            ],
            options={
                "verbose_name": "API key",
            },
        ),
        migrations.CreateModel(
            name="Conversation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stage", models.CharField(help_text="live, or draft for the dev chat", max_length=8)),
                ("name", models.CharField(max_length=200)),
                (
                    "bot",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="conversations.bot"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deployment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("note", models.TextField(blank=True)),
                ("author", models.CharField(max_length=150)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("files", models.JSONField(help_text="The bot's folder as the author wrote it: text by path.")),
                ("snapshot", models.TextField(help_text="The same bot, parsed and with every default filled in.")),
                (
                    "bot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deployments", to="conversations.bot"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="bot",
            name="live",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="conversations.deployment"
            ),
        ),
        migrations.CreateModel(
            name="Secret",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=64)),
                ("author", models.CharField(max_length=150)),
                ("changed_at", models.DateTimeField(auto_now=True)),
                ("encrypted_value", models.TextField()),
                (
                    "bot",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="conversations.bot",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("message_id", models.CharField(max_length=200, null=True)),
                ("created_at", models.DateTimeField()),
                ("rollbacks", models.PositiveIntegerField()),
                (
                    "history_from",
                    models.PositiveIntegerField(help_text="The number of the latest turn that restarted."),
                ),
                ("messages", models.TextField()),
                ("state", models.TextField()),
                ("events", models.TextField()),
                (
                    "conversation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="conversations.conversation",
                    ),
                ),
                (
                    "deployment",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        to="conversations.deployment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Variable",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=64)),
                ("author", models.CharField(max_length=150)),
                ("changed_at", models.DateTimeField(auto_now=True)),
                ("value", models.TextField()),
                (
                    "bot",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="conversations.bot",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="conversation",
            constraint=models.UniqueConstraint(fields=("bot", "stage", "name"), name="one_conversation_per_name"),
        ),
        migrations.AddConstraint(
            model_name="deployment",
            constraint=models.UniqueConstraint(fields=("bot", "number"), name="one_deployment_per_number"),
        ),
        migrations.AddConstraint(
            model_name="secret",
            constraint=models.UniqueConstraint(fields=("bot", "name"), name="one_secret_per_name"),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(fields=("conversation", "number"), name="one_turn_per_number"),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(
                condition=models.Q(("message_id__isnull", False)),
                fields=("conversation", "message_id"),
                name="one_turn_per_message",
            ),
        ),
        migrations.AddConstraint(
            model_name="variable",
            constraint=models.UniqueConstraint(fields=("bot", "name"), name="one_variable_per_name"),
        ),
    ]
