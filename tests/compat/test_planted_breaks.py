"""Each check is shown a small product, and then that product with one thing changed."""

import sys
from importlib import invalidate_caches
from typing import Annotated

import pytest
import typer
from fastapi import FastAPI

from tests.compat import commands, names, routes, variables

LIBRARY = """
from enum import Enum
from json import dumps
from pydantic import BaseModel
LIMIT = 3
def lend(target, amount=5, *, term): ...
class Mood(Enum):
    CALM = 1
class Loan(BaseModel):
    amount: int
    note: str = ""
class Purse:
    def __init__(self):
        self.coins = 0
    def pay(self, to): ...
class Broke(ValueError): ...
"""
API = """
from typing import Literal
from pydantic import BaseModel, Field
class Order(BaseModel):
    good: Literal["honey", "coal"]
    qty: int = Field(default=1, le=9)
class Line(BaseModel):
    price: int
class Bill(BaseModel):
    lines: list[Line]
@app.post("/orders", status_code=201)
def order(body: Order, after: int = 0) -> Bill: ...
"""
CLI = """
@app.command()
def up(name: str, host: Annotated[str, typer.Option("--host", "-h")] = "", forge: bool = False): ...
@app.command()
def down(without: Annotated[list[str], typer.Option()] = ()): ...
"""
SERVICE = """
class Settings(BaseSettings):
    port: int = 1
cache = os.environ.get("TTW_CACHE_DIR")
child = {"TTW_PORT": "1"}
"""


@pytest.fixture
def name_breaks(tmp_path, monkeypatch):
    def install(folder, text):
        sys.modules.pop("planted", None)
        (tmp_path / folder / "planted").mkdir(parents=True)
        (tmp_path / folder / "planted/__init__.py").write_text(text)
        monkeypatch.syspath_prepend(tmp_path / folder)
        invalidate_caches()

    def after(text):
        install("before", LIBRARY)
        recorded = names.record_package("planted")
        install("after", text)
        return list(names.breaks(recorded))

    yield after
    sys.modules.pop("planted", None)


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("LIMIT = 3", "", "LIMIT is gone"),
        ("target, amount=5", "whom, amount=5", "lend lost the parameter target"),
        ("target, amount=5, *,", "target, *, amount=5,", "lend moved the parameter amount"),
        ("amount=5", "amount", "lend now requires amount"),
        ("amount=5", "amount=6", "lend changed the default of amount from 5 to 6"),
        ("*, term", "*, term, rate", "lend has a new required parameter, rate"),
        ("def lend", "async def lend", "lend changed between sync and async"),
        ("CALM", "STILL", "Mood.CALM is gone"),
        ('note: str = ""', "", "Loan.note is gone"),
        ('note: str = ""', "note: str", "Loan now requires note"),
        ("self.coins", "self._coins", "Purse.coins is gone"),
        ("def pay", "def give", "Purse.pay is gone"),
        ("pay(self, to)", "pay(self, to, why)", "Purse.pay has a new required parameter, why"),
        ("Broke(ValueError)", "Broke(Exception)", "Broke is no longer caught as ValueError"),
    ],
)
def test_a_broken_name_is_found(name_breaks, old, new, found):
    assert f"planted.{found}" in name_breaks(LIBRARY.replace(old, new))


def test_an_alias_a_new_option_and_a_dropped_import_break_nothing(name_breaks):
    text = LIBRARY.replace("class Purse", "class Wallet").replace("*, term", "*, term, rate=1")
    assert name_breaks(text.replace("from json import dumps", "") + "Purse = Wallet") == []


def test_a_module_that_is_gone_is_found():
    (found,) = names.breaks({"ttwcore.wood.never_was": {}})
    assert found.startswith("ttwcore.wood.never_was cannot be imported")


def api(text):
    app = FastAPI()
    exec(text, {"app": app})
    return routes.condensed(app.openapi())


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ('"/orders"', '"/bids"', "is gone"),
        ("201", "200", "no longer answers 201"),
        ("after: int = 0", "since: int = 0", "takes > query after is gone"),
        ("after: int = 0", "after: int", "takes > query after is now required"),
        ("qty:", "count:", "takes > body > qty is gone"),
        ("default=1, ", "", "takes > body > qty is now required"),
        ("le=9", "le=8", "takes > body > qty has a narrower maximum"),
        (', "coal"', "", "takes > body > good has a narrower set of values"),
        ("qty: int", "qty: bool", "takes > body > qty is no longer integer"),
        ("price:", "cost:", "gives > lines > each > price is gone"),
        ("price: int", "price: int | None", "gives > lines > each > price may now be null"),
    ],
)
def test_a_broken_route_is_found(old, new, found):
    assert list(routes.breaks(api(API), api(API.replace(old, new)))) == [f"POST /orders {found}"]


def test_a_renamed_schema_a_wider_input_and_a_fuller_answer_break_nothing():
    text = API.replace("Line", "Row").replace('Literal["honey", "coal"]', "str | dict")
    text = text.replace("le=9", "le=99").replace("price: int", "price: int\n    tax: int")
    assert list(routes.breaks(api(API), api(text))) == []


def cli(text):
    app = typer.Typer(add_completion=False)
    exec(text, {"app": app, "typer": typer, "Annotated": Annotated})
    return commands.record(app)


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("def down", "def stop", "ttw down is gone"),
        (', "-h"', "", "ttw up: -h is gone"),
        ("name: str, ", "", "ttw up: argument 1 is gone"),
        ("name: str, ", "name: str, more: str, ", "ttw up: argument 2 is now required"),
        ("bool = False", 'str = ""', "ttw up: --forge changed between a switch and a value"),
        ("list[str]", "str", "ttw down: --without can no longer be repeated"),
    ],
)
def test_a_broken_command_is_found(old, new, found):
    assert found in commands.breaks(cli(CLI), cli(CLI.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("port:", "http_port:", "TTW_PORT"),
        ('"TTW_CACHE_DIR"', '"set TTW_CACHE_DIR"', "TTW_CACHE_DIR"),
    ],
)
def test_a_variable_that_is_no_longer_read_is_found(old, new, lost):
    before, after = (
        variables.read_by({"a.py": text}) for text in (SERVICE, SERVICE.replace(old, new))
    )
    assert list(variables.breaks(before, after)) == [f"{lost} is no longer read"]
