import pytest

from runtime.web.client import client_from_environment
from runtime.web.policy import NetworkPolicy, parse_policy


@pytest.mark.parametrize(
    "address", ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"]
)
def test_public_addresses_are_reachable(address):
    assert NetworkPolicy().refusal(address, 443) is None


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "192.0.0.100"),
        *("224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1%eth0", "fd00::1", "fec0::1", "ff0e::1"),
        *("::ffff:127.0.0.1", "::ffff:100.64.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::"),
    ],
)
def test_other_addresses_are_refused_with_the_entry_that_allows_them(address):
    refusal = NetworkPolicy().refusal(address, 80)
    assert refusal.endswith(" to TALKLOOM_ALLOWED_NETWORKS.")
    assert parse_policy(refusal.split()[-3]).refusal(address, 80) is None


@pytest.mark.parametrize("address", ["localhost", "2130706433", "127.1", ""])
def test_what_is_no_address_is_refused(address):
    assert parse_policy("0.0.0.0/0").refusal(address, 80)


@pytest.mark.parametrize(
    ("address", "port", "allowed"),
    [
        ("10.9.9.9", 1, True),
        ("::ffff:10.9.9.9", 1, True),
        ("127.0.0.1", 8080, True),
        ("127.0.0.1", 8081, False),
        ("127.0.0.2", 8080, False),
        ("::1", 9000, True),
        ("::1", 8080, False),
        ("fd00::5", 1, True),
        ("192.168.0.7", 1, True),
        ("192.168.0.8", 1, False),
        ("172.16.0.9", 1, True),
    ],
)
def test_listed_networks_and_ports(address, port, allowed):
    policy = parse_policy("10.0.0.0/8, 127.0.0.1:8080,[::1]:9000,fd00::/8,192.168.0.7,::ffff:172.16.0.0/120,")
    assert (policy.refusal(address, port) is None) == allowed


@pytest.mark.parametrize(
    "entry", ["localhost:80", "10.0.0.0/33", "10.0.0.1/8", "127.0.0.1:0", "127.0.0.1:x", "[::1]", "*"]
)
def test_a_bad_entry_is_named(entry, monkeypatch):
    monkeypatch.setenv("TALKLOOM_ALLOWED_NETWORKS", f"10.0.0.0/8,{entry}")
    with pytest.raises(ValueError, match="TALKLOOM_ALLOWED_NETWORKS") as raised:
        client_from_environment()
    assert repr(entry) in str(raised.value)
