import pytest

from blocks_tk.i18n import Refusal
from blocks_tk.network.addresses import Address, Invitation, destination_of, is_global, relay_of

INVITATION = Invitation("wss://relay.example.org:8443/blocks", "0123456789abcdef", "5e" * 16)
LINE = str(INVITATION)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("192.168.1.20", ("192.168.1.20", 47474)),
        (" 192.168.1.20:5000\r\n", ("192.168.1.20", 5000)),
        ("１９２。１６８。１。２０：５０００", ("192.168.1.20", 5000)),
        ("\ufeff“10.0.0.2 : 5000”", ("10.0.0.2", 5000)),
        ("10.0.0.2 5000.", ("10.0.0.2", 5000)),
        ("anns-laptop.local", ("anns-laptop.local", 47474)),
        ("[fd00::2]:5000", ("fd00::2", 5000)),
        ("fd00::2", ("fd00::2", 47474)),
    ],
)
def test_an_address_reads_as_people_type_it(typed, address):
    assert destination_of(typed) == address == destination_of(str(Address(*address)))


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        f"Join me! <{LINE}>.",
        f"来玩：{LINE}快点",
        f"{LINE[:40]}\r\n{LINE[40:]}",
        f"\u200b{LINE}",
    ],
)
def test_an_invitation_is_found_in_a_chat_message(text):
    assert destination_of(text) == INVITATION


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "neither"),
        ("my room", "neither"),
        ("a:70000", "neither"),
        (LINE[:-1], "cut short"),
        ("a" * 10_001, "limit"),
    ],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        destination_of(text)


@pytest.mark.parametrize("typed", ["example.org", "WSS://example.org/", "https://example.org"])
def test_a_relay_is_encrypted_unless_its_address_says_otherwise(typed):
    assert relay_of(typed) == "wss://example.org" and Invitation.through(typed).is_encrypted
    assert not Invitation.through("ws://example.org").is_encrypted


@pytest.mark.parametrize(
    "typed", ["", "http://example.org", "wss://a:99999", "wss://a/b?c", "wss://u:p@a"]
)
def test_a_bad_relay_is_refused(typed):
    with pytest.raises(Refusal, match="not a relay"):
        relay_of(typed)


def test_which_addresses_are_global():
    near = "127.0.0.1", "10.1.2.3", "192.168.0.9", "100.64.0.1", "100.127.255.254", "fe80::1%eth0"
    assert not any(map(is_global, near))
    assert all(map(is_global, ("100.128.0.1", "1.2.3.4", "::ffff:1.2.3.4", "2a00::1")))
