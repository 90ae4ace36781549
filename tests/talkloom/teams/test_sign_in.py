from datetime import timedelta

from django.db.models import F

from talkloom.teams.models import AuditEntry, SignInAttempts
from talkloom.teams.tidying import delete_outdated
from tests.support.clients import PASSWORD


def guess(browser, name, times):
    return [browser("post", "/session", 400, username=name, password="wrong") for _ in range(times)]


def test_ten_wrong_passwords_close_a_name_for_five_minutes_whether_or_not_it_exists(person, ada):
    assert guess(person(), "ada", 10) == guess(person(), "nobody", 10)
    for name in ("ada", "nobody"):
        assert "Too many" in person()("post", "/session", 429, username=name, password=PASSWORD)["detail"]
    SignInAttempts.objects.update(first_at=F("first_at") - timedelta(minutes=5))
    person()("post", "/session", username="ada", password=PASSWORD)


def test_the_admins_form_shares_the_count(person, ada, client):
    guess(person(), "ada", 9)
    client.post("/admin/login/", {"username": "ada", "password": "wrong"})
    assert b"Too many wrong" in client.post("/admin/login/", {"username": "ada", "password": PASSWORD}).content


def test_a_stranger_cannot_lock_out_a_browser_that_has_signed_in_before(person, ada):
    own, eve = person(), person("eve")
    for browser, name in [(own, "ada"), (eve, "eve")]:
        browser("post", "/session", username=name, password=PASSWORD)
        browser("delete", "/session")
    guess(person(), "ada", 10)
    eve("post", "/session", 429, username="ada", password=PASSWORD)
    own("post", "/session", username="ada", password=PASSWORD)
    guess(own, "ada", 10)
    own("post", "/session", 429, username="ada", password=PASSWORD)


def test_what_was_typed_for_a_name_is_kept_only_if_it_is_one(person, ada):
    guess(person(), "ada", 1)
    guess(person(), PASSWORD, 1)
    failed = AuditEntry.objects.filter(action="sign_in.failed").order_by("id").values_list("actor", "subject")
    assert list(failed.all()) == [("ada", "127.0.0.1"), ("", "127.0.0.1")]
    AuditEntry.objects.update(at=F("at") - timedelta(days=31))
    SignInAttempts.objects.update(first_at=F("first_at") - timedelta(days=31))
    delete_outdated()
    assert (list(failed.all()), SignInAttempts.objects.count()) == ([("ada", "127.0.0.1")], 0)
