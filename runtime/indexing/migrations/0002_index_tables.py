"""The indexes on PostgreSQL. They are no models, so a backup leaves them out; `find_gaps` makes them again."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

TABLES = """
CREATE TABLE knowledge_documents (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, shelf text, key text, state text, attempts integer DEFAULT 0,
    passages integer DEFAULT 0, embedded integer DEFAULT 0, model text, error text, blank_pages text DEFAULT '',
    UNIQUE (shelf, key)
);
CREATE TABLE knowledge_passages (id bigint PRIMARY KEY, hash bigint, page integer, heading text, text text, terms text);
CREATE INDEX ON knowledge_passages (hash);
CREATE TABLE knowledge_words (rowid bigint PRIMARY KEY, terms tsvector);
CREATE INDEX ON knowledge_words USING gin (terms) WITH (gin_pending_list_limit = 256);
CREATE TABLE knowledge_signs (id bigint PRIMARY KEY, bits bytea);
ALTER TABLE knowledge_signs ALTER bits SET STORAGE EXTERNAL;
CREATE TABLE knowledge_vectors (id bigint PRIMARY KEY, vector bytea);
"""


def create(_apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute(TABLES)


class Migration(migrations.Migration):
    dependencies = [("indexing", "0001_initial")]
    operations = [migrations.RunPython(create)]
