import csv
import io
import json
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from openpyxl import load_workbook

from flows_editor.api import submissions as api
from runtime.transcripts import spreadsheets, submissions
from runtime.transcripts.models import Submission
from tests.support.bots import flow, form, form_validator

FORM = {"flow": "order", "node": "details"}


async def test_the_table_has_the_columns_of_all_deployments(live, monkeypatch):
    first = await live.say("one", "/order", "tea", "secretpin", user="u1")
    checked = form({"size": {"type": "integer", "label": "Size"}, "item": "text"}, validator={"script": "v.py"})
    scripts = {"v.py": form_validator("return {'=total': 1.5, **slots}")}
    await live.deploy(scripts=scripts, order=flow(checked), twin=flow(form({"x": "text"})))
    await live.say("two", '/order{"item": "pie", "size": 2}', '/twin{"x": "y"}', "/order")
    await Submission.objects.filter(conversation=first).aupdate(created_at=timezone.now() - timedelta(days=2))

    forms = await live.get("/submitted-forms")
    assert [(found["flow"], found["submissions"]) for found in forms] == [("order", 2), ("twin", 1)]
    monkeypatch.setattr(api, "ROWS_A_PAGE", 1)
    page = await live.get("/submissions", **FORM)
    assert [column["label"] for column in page["columns"]] == ["Size", "item", "pin", "=total"]
    assert list(page["rows"][0]["answers"].items()) == [("size", 2), ("item", "pie"), ("=total", 1.5)]
    [row] = (await live.get("/submissions", before=page["rows"][0]["id"], **FORM))["rows"]
    assert (row["answers"], row["user"], row["conversation"]) == ({"item": "tea", "pin": "••••"}, "u1", first)
    recent = await live.get("/submissions", since=timezone.now() - timedelta(days=1), **FORM)
    assert (page["count"], page["more"], recent["count"], recent["more"]) == (2, True, 1, False)

    heading = (await live.get("/submissions/export", format="csv", **FORM)).decode().splitlines()[0]
    sheet = load_workbook(io.BytesIO(await live.get("/submissions/export", format="xlsx", **FORM))).active
    assert ('"\'=total"' in heading, sheet["E1"].value, sheet["E1"].data_type) == (True, "=total", "s")


async def test_in_exports_text_stays_text_and_the_rest_has_its_type(live, monkeypatch):
    kinds = {"note": "text", "n": "integer", "x": "number", "day": "date", "at": "time", "ok": "boolean"}
    await live.deploy(order=flow(form(kinds)))
    typed = {"n": -5, "x": 2.5, "day": "2031-04-03", "at": "19:30", "ok": True}
    await live.say("=name", f"/order{json.dumps(typed | {'note': 'a'})}", user="@user")
    formulas = ["=1+1", "+49 30 1234", "-2", "@SUM(A1)", "\tx", "\r=x", "  =1"]
    others = ["007", "1234567890123456789", "2031-04-03", "#N/A", 'Müller; "a",\nb']
    unwritable = {"a\x01b\uffff": "a_x0001_b_xFFFF_", "_x0041_": "_x005F_x0041_", "😀" * 20_000: "😀" * 16_383 + "…"}
    notes = [*formulas, *others, *unwritable]
    row = await Submission.objects.aget()
    stored = json.loads(row.answers)
    await row.adelete()
    for note in reversed(notes):
        row.pk, row.answers = None, json.dumps(stored | {"note": note} | ({"n": 10**18 + 1} if note == "007" else {}))
        await row.asave()
    monkeypatch.setattr(submissions, "ROWS_AT_ONCE", 4)
    submitted = row.created_at.astimezone(ZoneInfo("Asia/Tokyo")).replace(tzinfo=None, microsecond=0)

    content = await live.get("/submissions/export", format="csv", separator=";", **FORM)
    assert content.startswith(b"\xef\xbb\xbf")
    heading, *lines = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=";")
    assert heading == ["submitted_at (Asia/Tokyo)", *kinds, "user_id", "conversation", "deployment"]
    assert lines[0] == [str(submitted), "'=1+1", "-5", "2,5", "2031-04-03", "19:30:00", "true", "'@user", "'=name", "2"]
    assert [line[1] for line in lines] == [*(f"'{note}" for note in formulas), *others, *unwritable]

    sheet = load_workbook(io.BytesIO(await live.get("/submissions/export", format="xlsx", **FORM))).active
    day = datetime.combine(date(2031, 4, 3), time())
    assert [cell.value for cell in sheet[2]] == [
        submitted,
        "=1+1",
        -5,
        2.5,
        day,
        time(19, 30),
        True,
        "@user",
        "=name",
        2,
    ]
    read = [cell.value.replace("\n=x", "\r=x") for cell in sheet["B"][1:]]  # XML knows one kind of line break
    assert read == [*formulas, *others, *unwritable.values()]
    assert {cell.data_type for column in "BHI" for cell in sheet[column]} == {"s"}
    assert sheet.cell(notes.index("007") + 2, 3).value == "1000000000000000001"

    monkeypatch.setattr(spreadsheets, "MOST_ROWS", 3)
    assert "at most 3 rows" in (await live.get("/submissions/export", 422, format="xlsx", **FORM))["detail"]
