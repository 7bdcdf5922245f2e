import pytest

from ttwcore.contracts.base import BadInput
from ttwcore.mesh._sentinel_url import sentinel_url


def test_a_url_names_the_sentinels_the_primary_and_both_logins():
    url = sentinel_url("redis+sentinel://me:p%2Fw@a.example:1,[::1]:2,c/wood/3")
    assert url[:3] == ([("a.example", 1), ("::1", 2), ("c", 26379)], "wood", 3)
    assert url.login == {"username": "me", "password": "p/w"}
    assert url.sentinel_login == {"username": None, "password": "p/w"}
    open_ones = sentinel_url("redis+sentinel://:pw@a/wood?sentinel_password=")
    assert (open_ones.login["password"], open_ones.sentinel_login["password"]) == ("pw", None)
    assert sentinel_url("redis://a:1/0") is None


@pytest.mark.parametrize(
    "rest", ["a:1", "a:1/", "a:x/n", "a:70000/n", "a,,b/n", "a/n/x", "a/n?b=1"]
)
def test_a_wrong_url_is_refused_without_its_password(rest):
    with pytest.raises(BadInput, match=r"Sentinel URL|only the options") as refusal:
        sentinel_url(f"redis+sentinel://:hush@{rest}")
    assert "hush" not in str(refusal.value)
