import pytest

from tests.support.insights import reader_for


@pytest.fixture
def read(transactional_db, client, django_user_model):
    client.force_login(django_user_model.objects.create(username="root", is_superuser=True))
    return reader_for(client)
