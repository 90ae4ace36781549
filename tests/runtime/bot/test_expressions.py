from datetime import date, time
from decimal import Decimal

import pytest

from runtime.bot.expressions import ExpressionError, holds, render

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
    "self": "mine",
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
        ("{{ day.__class__ }}", ""),
    ],
)
def test_rendering(template, expected):
    assert render(template, SLOTS) == expected


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("later > day", True),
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
        "{% for a in range(9999) %}{% for b in range(9999) %}x{% endfor %}{% endfor %}",
        "{{ 'a' * 1000000000 }}",
        "{{ 9 ** (9 ** 9) }}",
        "{% filter indent(1000000000) %}a{% endfilter %}",
        "{% include 'settings.py' %}",
    ],
)
def test_a_template_cannot_run_away(template):
    with pytest.raises(ExpressionError):
        render(template, SLOTS)
