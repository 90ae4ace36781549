"""Templates and patterns that would take all time or memory, or crash the server."""

from decimal import Decimal

import pytest

from runtime.bot.expressions import ExpressionError, evaluate, render
from runtime.bot.patterns import check_pattern, matches

SLOTS = {"text": "x" * 100_000, "many": list(range(20_000)), "n": 3, "price": 2.5, "exact": Decimal("1.5")}


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("{% set a = text %}" + "{% set a = a ~ a %}" * 6, "fuel"),
        ("{{ text | replace('x', text) }}", "fuel"),
        ("{% for a in many %}{{ text }}{% endfor %}", "fuel"),
        ("{% set a = [1] %}" + "{% set a = [a, a] %}" * 30 + "{{ a }}", "at most 100 values"),
        ("{% for a in [[n, n]] %}" + "{% for a in [[a, a]] %}" * 30 + "{{ a }}" + "{% endfor %}" * 31, "100 values"),
        ("{{ [" + "text," * 1000 + "] }}", "at most 100 values"),
        ("{{ [text] * 10000 }}", "cannot be multiplied"),
        ("{{ 10000 * ([text] + [])|list }}", "cannot be multiplied"),
        ("{{ '}}' ~ '{:>3000000000}'.format(1) }}", "cannot use 'format'"),
        ("{% for a in many %}{{ many.extend(many) }}{% endfor %}", "cannot use 'extend'"),
        ("{% macro m(a) %}{{ m([a, a]) }}{% endmacro %}", "cannot use 'macro'"),
        ("{% for a in many %}{% if -1 in many %}{% endif %}{% endfor %}", "take too long"),
        ("{{ 1" + " + 1" * 100_000 + " }}", "characters of code"),
    ],
    ids=lambda value: value[:40],
)
def test_a_template_is_stopped(template, cause):
    with pytest.raises(ExpressionError, match=cause):
        render(template, SLOTS)


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{{ n * price * 2 }}", 15),
        ("{{ -n*-many[2]**2 }}", -12),
        ("{{ 2 * many|length + (n + 1) * (n - 1) }}", 40_008),
        ("{{ exact|float * 1.5e1 }}", 22.5),
        ("{{ n * '*' ~ '-' * 2 }}", "***--"),
        ("{{ 1 if n * 2 > 5 else 0 }}", 1),
        ("{{ {'a': {'b': n}}.a.b * n }}", 9),
        ("{# it's 2 * 2 #}{% raw %}{{ a.format(2 * 2) }}{% endraw %}{{ n*n -}} ", "{{ a.format(2 * 2) }}9"),
        ("{% set sum = n + price %}{{ sum * sum }}", "30.25"),
    ],
)
def test_products_and_variables_still_work(template, expected):
    assert evaluate(template, SLOTS) == expected


@pytest.mark.parametrize(
    "pattern",
    ["(?x)((a{300}) {300}) {300}", "(" * 25 + "a+" + ")+" * 25, f"({'abc|' * 400}){{9999}}", "(?x)(a{9 9 9}){9 9 9}"],
    ids=lambda pattern: pattern[:30],
)
def test_a_pattern_that_would_fill_the_memory_is_refused(pattern):
    with pytest.raises(ExpressionError, match="repeats"):
        check_pattern(pattern)


def test_a_pattern_that_takes_too_long_does_not_match():
    assert not matches(r"(a|aa)+$", "a" * 20_000 + "b")
    assert matches(r"(\d{4} ){3}(\w{2}){50}[({]+.{0,50000}", "1234 " * 3 + "ab" * 50 + "(")
