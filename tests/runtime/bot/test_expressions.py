from datetime import UTC, date, datetime, time
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from runtime.bot.expressions import ExpressionError, evaluate, holds, render, render_url

SLOTS = {
    "day": date(2031, 1, 2),
    "later": date(2031, 10, 1),
    "at": time(19, 30),
    "price": 0.1 + 0.2,
    "total": 240.0,
    "exact": Decimal("9.5"),
    "extras": ["cot", "dog"],
    "empty": None,
    "name": "{{ 7*7 }} <b>",
    "pickup": datetime(2031, 6, 1, 9, tzinfo=ZoneInfo("Europe/Berlin")),
    "an_hour_on": datetime(2031, 6, 1, 8, tzinfo=UTC),
    "trip": {"day": date(2031, 1, 2), "days": [date(2031, 1, 2)]},
    "size": "5",
    "sitting": "9:30",
    "source": "web",
}


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{{ name }}", "{{ 7*7 }} <b>"),
        ("{{ day }} {{ at }}", "2031-01-02 19:30"),
        ("{{ day.year + 1 }} day.year {{ 'day.year' }} {{ day }}", "2032 day.year day.year 2031-01-02"),
        ("{{ day.strftime('%d.%m.%Y') }}", "02.01.2031"),
        ("{{ price }} {{ total }}", "0.3 240"),
        ("{{ extras }}; {{ extras | join(' & ') | upper }}", "cot, dog; COT & DOG"),
        ("[{{ empty }}{{ unknown }}{{ unknown.part }}]", "[]"),
        ("a | b {{ 'c | d' }}", "a | b c | d"),
        ("{{ source }}", "web"),
        ("{{ empty | default('none') }}{{ empty | upper }}{{ empty | title }}", "none"),
        ("{{ pickup.date() }} {{ (empty or pickup).year }} {{ pickup }}", "2031-06-01 2031 2031-06-01T09:00+02:00"),
        ("{% for x in extras if x != 'cot' %}{{ x }}{% endfor %} {{ 'a' if size > 8 else 'b > c' }}", "dog b > c"),
        ("{{ day.__class__ }}", ""),
        ("{{ source[-2:] }} {% for x in extras[:1] %}{{ x }}{% endfor %}", "eb cot"),
        ("{% if source[:2] == 'we' %}yes{% endif %}", "yes"),
        ("{% set source = source | upper %}{{ source }} {% with size = size %}{{ size }}{% endwith %}", "WEB 5"),
    ],
)
def test_rendering(template, expected):
    assert render(template, SLOTS) == expected


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("later > day", True),
        ("pickup >= '19:00' or pickup > an_hour_on", False),
        ("pickup == '2031-06-01T09:00' and pickup <= '2031-06-01' and pickup.date() == '2031-06-01'", True),
        ("at >= '9:00' and sitting < '19:00' and sitting == '9:30'", True),
        ("trip.day > '2032-01-01'", False),
        ("trip['day'] == day and day in trip.days and day in ['2031-01-02'] and later not in trip.days", True),
        ("size > 8 or not size == 5", False),
        ("empty < 18 or empty >= 18 or 'a' in empty or empty|length > 0 or range", False),
        ("empty is none and empty == none and total - 40 == 200 and (total > 1) == true", True),
        ("day > '2031-06-01'", False),
        ("day.year == 2031 and day < '2031-06-01'", True),
        ("at >= '19:30' and at < '22:00'", True),
        ("exact > 9 and exact < 10", True),
        ("'dog' in extras and not empty and not unknown", True),
    ],
)
def test_conditions(condition, expected):
    assert holds(condition, SLOTS) is expected


@pytest.mark.parametrize(
    "template",
    [
        "{% for a in 'x' * 999 %}{% for b in 'x' * 999 %}x{% endfor %}{% endfor %}",
        "{{ 'a' * 1000000000 }}",
        "{{ 9 ** (9 ** 9) }}",
        "{% filter indent(1000000000) %}a{% endfilter %}",
        "{% include 'settings.py' %}",
    ],
)
def test_a_template_cannot_run_away(template):
    with pytest.raises(ExpressionError):
        render(template, SLOTS)


def test_unlike_things_have_no_order():
    with pytest.raises(ExpressionError, match="cannot compare a str with a int"):
        holds("name > 8", SLOTS)


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{{ total }}", 240.0),
        (" {{ day.year + 1 }} ", 2032),
        ("{{ extras + ['x'] }}", ["cot", "dog", "x"]),
        ("{{ day > later }}", False),
        ("{{ total }}{{ empty }}", "240"),
        ("{{ empty }}", None),
        ("", None),
    ],
)
def test_a_single_expression_keeps_its_type(template, expected):
    assert repr(evaluate(template, SLOTS)) == repr(expected)


def test_what_a_url_is_filled_with_stays_in_its_place():
    assert render_url("https://a.example/{{ a }}?b={{ b }}", {"a": "../x?y", "b": "1&c=ü"}).endswith(
        "/..%2Fx%3Fy?b=1%26c%3D%C3%BC"
    )
    with pytest.raises(ExpressionError, match="another path"):
        render_url("https://a.example/x/{{ a }}/y", {"a": ".."})


def test_a_literal_is_not_taken_for_a_slot():
    assert [evaluate(f"{{{{ {word} }}}}", {}) for word in ("true", "False", "5")] == [True, False, 5]
