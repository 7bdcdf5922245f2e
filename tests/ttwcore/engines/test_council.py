import pytest

from ttwcore.contracts.base import BadInput
from ttwcore.engines.council import Council, Engine, load_council

COUNCIL = """\
engines:
  trader: {url: "http://127.0.0.1:8000/v1", model: My-Model, params_b: 0.5}
cast: {mossback: trader, pip: instinct}
default: trader
turn_deadline_s: 30
"""


def saved(tmp_path, content):
    path = tmp_path / "council.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_council(str(path))


@pytest.mark.parametrize(
    "content",
    [
        COUNCIL.encode("utf-8-sig"),
        COUNCIL.encode("utf-16"),
        COUNCIL.replace("\n", "\r\n\r\n"),
        COUNCIL.replace("trader", "Trader").replace("pip", "Pip").replace("cast", "Cast"),
    ],
)
def test_a_council_file_reads_the_same_however_it_was_saved(tmp_path, content):
    assert saved(tmp_path, content) == saved(tmp_path, COUNCIL)


def test_a_seat_falls_to_the_default_and_instinct_always_exists(tmp_path):
    council = saved(tmp_path, COUNCIL)
    assert [council.seat(name) for name in ("pip", "oona", "rif")] == [
        "instinct",
        "trader",
        "trader",
    ]
    assert council.seat("oona", {"oona": "instinct"}) == "instinct"
    assert council.seat("oona", {"oona": "retired"}) == "trader"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "pip: instinct",
            "pip: tradr",
            r":3: cast.pip: no engine is called 'tradr'; use one of trader",
        ),
        ("http://", "", r":2: engines.trader.url: must be an http\(s\) address"),
        ("0.5", "big", r":2: engines.trader.params_b: input should be a valid number"),
        ("0.5", "-1", r":2: engines.trader.params_b: .*0"),
        ("model: My-Model", "modle: x", r"engines.trader.modle: is not a known field"),
        ("0.5", "0.5, profile: nope", r"profile: is unknown; use one of default"),
        ("30", "0", r":5: turn_deadline_s: input should be greater than 0"),
        ("turn_deadline_s: 30", "default: trader", r":5: found duplicate key"),
        ("  trader: {", "\ttrader: {", r":2: .*indent with spaces"),
        (COUNCIL, "", "is empty"),
    ],
)
def test_a_bad_council_file_names_the_line_the_field_and_the_mend(tmp_path, old, new, message):
    with pytest.raises(BadInput, match=message):
        saved(tmp_path, COUNCIL.replace(old, new))


def test_the_wood_allows_32_billion_parameters_and_counts_a_shared_model_once(tmp_path):
    def council(second):
        engine = '{{url: "http://127.0.0.1:1/v1", model: {}, params_b: 20}}'.format
        text = f"engines: {{a: {engine('big')}, b: {engine(second)}}}\ncast: {{pip: b}}\ndefault: a"
        return saved(tmp_path, text)

    assert council("big").check_wood_budget() == 20
    with pytest.raises(BadInput, match="add up to 40B"):
        council("other").check_wood_budget()


def test_a_profile_is_named_in_any_case_and_a_fault_in_one_is_told_once(tmp_path):
    file, engine = tmp_path / "c.yaml", "url: 'http://127.0.0.1:1/v1', model: m, params_b: 1"
    file.write_text(f"engines: {{one: {{{engine}, profile: Tuned}}}}")
    assert load_council(str(file)).engine("one").quirks.prompt == "terse"
    file.write_text(f"engines: {{one: {{{engine}, profile: {{context: 5}}}}}}")
    with pytest.raises(BadInput, match=r"^\S+ engines.one.profile.context: .* 512 \(got 5\)$"):
        load_council(str(file))


def test_the_cap_counts_the_seats_of_the_cast_that_it_is_given():
    engines = {
        name: Engine(model=name, url="http://127.0.0.1:1/v1", params_b=size)
        for name, size in {"small": 1, "owl": 20, "gull": 8}.items()
    }
    council = Council(engines=engines, cast={"oona": "owl"})
    assert council.check_wood_budget() == 21
    assert council.check_wood_budget({"gull": "gull", "crab": "small", "seal": "small"}) == 9


def test_only_stated_sizes_count_and_the_wood_refuses_a_size_of_zero(tmp_path):
    def council(size):
        engine = "url: 'http://127.0.0.1:1/v1', model: big"
        (file := tmp_path / "c.yaml").write_text(f"engines: {{a: {{{engine}{size}}}}}")
        return load_council(str(file))

    assert (council("").engine("a").size_b, council("").check_wood_budget()) == (None, 0)
    for_boards = council(", params_b: 0")
    with pytest.raises(BadInput, match="big is given a size of 0, and a stated size must be pos"):
        for_boards.check_wood_budget()


def test_a_size_that_was_left_out_is_still_left_out_after_a_round_trip():
    council = Council(engines={"mine": Engine(model="m", url="http://127.0.0.1:1/v1")})
    assert Council.model_validate(council.model_dump()).check_wood_budget() == 0
