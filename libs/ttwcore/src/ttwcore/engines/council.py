"""A council: which engines exist, and who runs on which."""

import contextlib
import json
import os
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import (
    BeforeValidator,
    Field,
    SerializerFunctionWrapHandler,
    field_validator,
    model_serializer,
)

from ttwcore.contracts.base import BadInput, Contract, Name
from ttwcore.contracts.chat import INSTINCT, Profile
from ttwcore.contracts.names import CREATURES, folded
from ttwcore.shipped import data_document, data_names, data_path
from ttwcore.yamlfile import Document

PARAMS_CAP_B = 32
Seat = Annotated[Name, BeforeValidator(folded)]


class LocalWeights(Contract):
    """Weights that `ttw up` fetches and serves on this machine."""

    repo: str
    quantize: str = "q8_0"
    adapter: str | None = Field(default=None, description="A shipped adapter, or a folder.")
    on_demand: bool = Field(default=False, description="Fetched and loaded when first needed.")


class Hosting(Contract):
    """How vLLM serves the model on a GPU. The Modal app and `ttw cost` read this."""

    gpu: str = Field(pattern=r"^[A-Za-z][\w+!-]*$", description="As Modal names it.")
    repo: str | None = Field(default=None, description="The weights. Unset: `model` names them.")
    revision: str | None = None
    adapter: str | None = Field(default=None, description="A folder from `ttw train`.")
    trust_remote_code: bool = False
    cores: float = Field(default=2, gt=0, le=64)
    memory_gib: int = Field(default=16, ge=1, le=1024)
    batch: int = Field(default=32, ge=1, le=1024, description="Requests at once, per container.")
    max_containers: int = Field(default=1, ge=1, le=100)
    flags: tuple[str, ...] = Field(default=(), description="Added to `vllm serve`.")


def find_adapter(adapter: str) -> Path | None:
    """A shipped adapter by name, or the user's folder."""
    folders = Path(str(data_path("adapters", adapter))), Path(adapter).expanduser()
    return next(filter(Path.is_dir, folders), None)


def _http_url(url: str) -> str:
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("must be an http(s) address, such as http://127.0.0.1:8000/v1")
    return url.strip().rstrip("/")


class Engine(Contract):
    model: str = Field(min_length=1)
    url: str | None = None
    url_env: str | None = Field(default=None, description="A variable that holds the URL.")
    local: LocalWeights | None = None
    hosted: Hosting | None = None
    params_b: float = Field(default=0, ge=0, allow_inf_nan=False)
    api_key_env: str | None = None
    profile: str | Profile = "default"
    concurrency: int = Field(default=8, ge=1, le=1024, description="Jobs at once, per worker.")
    sleeps_after_s: float | None = Field(default=None, gt=0, description="Scales to zero.")
    wake_timeout_s: float = Field(default=900, gt=0)
    think_ahead: bool | None = Field(
        default=None, description="Start on a turn early. Unset: only if it is served here."
    )

    @field_validator("profile", mode="before")
    @classmethod
    def _name_or_fields(cls, given: object) -> object:
        """Chosen here, so that a fault is not reported once for each side of the union."""
        return folded(given) if isinstance(given, str) else Profile.model_validate(given)

    @field_validator("url")
    @classmethod
    def _is_http(cls, url: str | None) -> str | None:
        return None if url is None else _http_url(url)

    @model_serializer(mode="wrap")
    def _without_an_unstated_size(self, fields: SerializerFunctionWrapHandler) -> Any:
        """Read back, the default of 0 would count as a stated size."""
        dumped = fields(self)
        if self.size_b is None:
            dumped.pop("params_b", None)
        return dumped

    @property
    def is_instinct(self) -> bool:
        return self.model == INSTINCT

    @property
    def waits_for_demand(self) -> bool:
        """It is left asleep until a run needs it."""
        return bool(self.sleeps_after_s or (self.local and self.local.on_demand))

    @property
    def is_served_here(self) -> bool:
        """It has weights, and no address."""
        return bool(self.local and not self.url and not os.environ.get(self.url_env or ""))

    @property
    def adapter_folder(self) -> Path | None:
        weights = self.local or self.hosted
        return find_adapter(weights.adapter) if weights and weights.adapter else None

    @property
    def size_b(self) -> float | None:
        """The stated size in billions of parameters. None if it was left out."""
        return self.params_b if self.is_instinct or "params_b" in self.model_fields_set else None

    @property
    def quirks(self) -> Profile:
        return self.profile if isinstance(self.profile, Profile) else profiles()[self.profile]

    def address(self, local_url: str) -> str:
        """The base URL, which ends before /chat/completions."""
        if self.url_env and (url := os.environ.get(self.url_env)):
            try:
                return _http_url(url)
            except ValueError:
                mend = "must be an http(s) address that ends in /v1"
                raise BadInput(f"{self.url_env} {mend}") from None
        if self.url or self.local:
            return self.url or local_url
        raise BadInput(f"{self.url_env} is not set; set it to the URL that serves {self.model}")

    def api_key(self) -> str | None:
        if not self.api_key_env:
            return None
        # Modal prints its proxy token as a whole header, and that is what gets pasted.
        key = os.environ.get(self.api_key_env, "").strip().removeprefix("Bearer ")
        if not key:
            raise BadInput(f"{self.api_key_env} is not set; set it to the key for {self.model}")
        if not (key.isascii() and key.isprintable()):
            raise BadInput(f"{self.api_key_env} holds characters that no key has; paste it again")
        return key


class Council(Contract):
    engines: dict[Seat, Engine] = Field(default_factory=dict)
    cast: dict[Seat, Seat] = Field(default_factory=dict)
    default: Seat | None = None
    narrator: Seat | None = None
    curator: Seat | None = None
    voice: Seat | None = Field(
        default=None, description="Words the replies of creatures on a terse model."
    )
    listener: Annotated[Literal["encoder", "instinct"] | None, BeforeValidator(folded)] = None
    local_server: Annotated[Literal["ollama", "onnx"], BeforeValidator(folded)] = Field(
        default="ollama", description="What serves the engines that have `local` weights."
    )
    turn_deadline_s: float = Field(default=60, gt=0, le=3600)
    work_deadline_s: float = Field(default=900, gt=0, le=86400)
    token_budget: int | None = Field(default=None, gt=0, description="Model tokens for one run.")

    @property
    def engine_names(self) -> list[str]:
        """Every engine that needs a worker. `instinct` always exists."""
        return list(dict.fromkeys([*self.engines, INSTINCT]))

    @property
    def default_engine(self) -> str:
        return self.default or self.engine_names[0]

    @property
    def narrator_engine(self) -> str:
        return self.narrator or self.default_engine

    @property
    def curator_engine(self) -> str:
        return self.curator or self.default_engine

    @property
    def hears_by_encoder(self) -> bool:
        """By default, unless the council has no model at all."""
        has_a_model = not all(engine.is_instinct for engine in self.engines.values())
        return self.listener == "encoder" if self.listener else has_a_model

    @property
    def patrons(self) -> list[str]:
        """The engines that can play the Patron, with the default first. A tuned one cannot."""
        names = dict.fromkeys([self.default_engine, *self.engine_names])
        return [name for name in names if self.engine(name).quirks.prompt == "full"]

    def thinks_ahead(self, name: str) -> bool:
        """A thought that goes unused is billed by a paid engine, and counted by no budget."""
        engine = self.engine(name)
        wanted = engine.is_served_here if engine.think_ahead is None else engine.think_ahead
        return wanted and not (engine.is_instinct or self.token_budget)

    def talks_for(self, creature: str, cast: dict[str, str] | None = None) -> str:
        """The engine that words the replies of this creature."""
        seat = self.seat(creature, cast)
        return self.voice if self.voice and self.engine(seat).quirks.prompt == "terse" else seat

    def engine(self, name: str) -> Engine:
        if name not in self.engine_names:
            raise BadInput(f"no engine is called {name!r}; use {', '.join(self.engine_names)}")
        return self.engines.get(name) or Engine(model=INSTINCT, concurrency=64)

    def seat(self, unit: str, cast: dict[str, str] | None = None) -> str:
        """The engine of a creature or unit. A run's own cast holds while its engine exists."""
        chosen = (cast or {}).get(unit)
        if chosen is not None and chosen in self.engine_names:
            return chosen
        return self.cast.get(unit, self.default_engine)

    def check_wood_budget(self, cast: dict[str, str] | None = None) -> float:
        """The billions of parameters in the distinct models of a wood story, at most 32.

        Only stated sizes count. `cast` names every creature of the story. Without it, the
        shipped five are counted.
        """
        seats = [self.seat(creature, cast) for creature in cast or CREATURES]
        sizes: dict[str, float] = {}
        seats += [self.talks_for(creature, cast) for creature in cast or CREATURES]
        for engine in map(self.engine, [*seats, self.narrator_engine, self.curator_engine]):
            if engine.size_b == 0 and not engine.is_instinct:
                raise BadInput(
                    f"params_b: {engine.model} is given a size of 0, and a stated size must be "
                    "positive; give its size in billions, or leave params_b out"
                )
            sizes[engine.model] = max(engine.params_b, sizes.get(engine.model, 0))
        total = round(sum(sizes.values()), 6)
        if total > PARAMS_CAP_B:
            parts = ", ".join(f"{model} {size:g}B" for model, size in sizes.items() if size)
            raise BadInput(
                f"params_b: the models add up to {total:g}B ({parts}), and the wood allows "
                f"{PARAMS_CAP_B}B; seat a smaller model, or share one between engines"
            )
        return total


@cache
def profiles() -> dict[str, Profile]:
    entries = data_document("profiles.yaml").plain()
    return {name: Profile.model_validate(entry) for name, entry in entries.items()}


def load_council(name_or_file: str) -> Council:
    """A shipped council by name, or a council file."""
    shipped = data_names("councils")
    if name_or_file.lower() in shipped:
        document = data_document("councils", f"{name_or_file.lower()}.yaml")
    elif Path(name_or_file).exists():
        document = Document.read(Path(name_or_file))
    else:
        raise BadInput(
            f"council: {name_or_file!r} is neither a file nor a council that ships; "
            f"give a path, or one of {', '.join(shipped)}"
        )
    council = document.validate(Council, lower_keys=True)
    if faults := [document.fault(place, fault) for place, fault in _faults(council)]:
        raise BadInput("\n".join(faults))
    engines = {name: _as_trained(engine) for name, engine in council.engines.items()}
    return council.model_copy(update={"engines": engines})


def _as_trained(engine: Engine) -> Engine:
    """Either tuned profile seats whatever `ttw train` has made, where its folder can be seen."""
    if engine.profile in ("tuned", "brief") and (folder := engine.adapter_folder):
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            prompt = json.loads((folder / "training.json").read_bytes())["recipe"].get("prompt")
            return engine.model_copy(update={"profile": "brief" if prompt == "brief" else "tuned"})
    return engine


def _faults(council: Council) -> list[tuple[tuple[str, ...], str]]:
    faults: list[tuple[tuple[str, ...], str]] = []
    for name, engine in council.engines.items():
        at = ("engines", name)
        if name == INSTINCT and not engine.is_instinct:
            faults.append((at, "is the name of the built-in policy; choose another"))
        if not (engine.is_instinct or engine.url or engine.url_env or engine.local):
            faults.append(((*at, "url"), "is missing; add one such as http://127.0.0.1:8000/v1"))
        if engine.local and engine.local.on_demand and council.local_server != "onnx":
            faults.append(((*at, "local", "on_demand"), "needs `local_server: onnx`; add that"))
        if engine.think_ahead and council.token_budget:
            faults.append(((*at, "think_ahead"), "spends tokens that `token_budget` cannot count"))
        if isinstance(engine.profile, str) and engine.profile not in profiles():
            faults.append(((*at, "profile"), f"is unknown; use one of {', '.join(profiles())}"))
    seats: dict[tuple[str, ...], str | None] = {
        **{("cast", unit): seat for unit, seat in council.cast.items()},
        ("default",): council.default,
        ("narrator",): council.narrator,
        ("curator",): council.curator,
        ("voice",): council.voice,
    }
    known = ", ".join(council.engine_names)
    faults.extend(
        (place, f"no engine is called {seat!r}; use one of {known}")
        for place, seat in seats.items()
        if seat is not None and seat not in council.engine_names
    )
    return faults
