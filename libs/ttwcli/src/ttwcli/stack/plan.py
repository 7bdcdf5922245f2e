"""What `ttw up` was asked for, checked in full before anything is changed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from ttwcli.stack import probes
from ttwcli.stack.folders import DataDir
from ttwcli.stack.ports import check_host
from ttwcli.stack.services import SERVICES, Service, service_named
from ttwcli.stack.stackfile import ForgeAccess
from ttwcli.stack.weights import fingerprint, local_engines
from ttwcore import proxies
from ttwcore.contracts.base import BadInput
from ttwcore.contracts.chat import INSTINCT, Profile
from ttwcore.contracts.faults import explain
from ttwcore.engines.council import Council, Engine, load_council
from ttwcore.mesh.settings import Settings
from ttwcore.shipped import data_names

if TYPE_CHECKING:
    from ttwcli.stack.default_scenario import DefaultScenario

FLAG_ENGINE = "own"
HTTP_URL = re.compile(r"https?://[^/\s]+(/\S*)?")


@dataclass(frozen=True)
class Plan:
    folder: DataDir
    council: Council
    council_source: str
    """A shipped council's name, or an absolute path."""
    host: str
    services: list[Service]
    configured: dict[str, str]
    """The servers and secrets that the user set, by variable."""
    outside_forge: ForgeAccess | None
    local_forge: bool
    warnings: list[str]
    scenario: "DefaultScenario | None" = None
    """None: the wood."""

    @property
    def has_council_file_to_write(self) -> bool:
        """Whether the council came from --url, so that no file holds it yet."""
        return self.council_source == str(self.folder.flag_council)

    @property
    def needs_ollama(self) -> bool:
        return bool(local_engines(self.council)) and "TTW_LOCAL_URL" not in self.configured


def configured_values(settings: Settings) -> dict[str, str]:
    """Only what the user set: a default address may belong to anyone."""
    fields = (
        *("nats_url", "redis_url", "local_url", "wiki_url"),
        *("operator_token", "service_token", "forge_webhook_secret"),
    )
    values = {name: getattr(settings, name) for name in fields if name in settings.model_fields_set}
    return {
        f"TTW_{name.upper()}": value if isinstance(value, str) else value.get_secret_value()
        for name, value in values.items()
    }


def outside_forge(settings: Settings) -> ForgeAccess | None:
    token = settings.forge_token and settings.forge_token.get_secret_value()
    url, repo = settings.forge_url, settings.forge_repo
    given = {"TTW_FORGE_URL": url, "TTW_FORGE_REPO": repo, "TTW_FORGE_TOKEN": token}
    if not any(given.values()):
        return None
    if not (url and repo and token):
        missing = " and ".join(name for name, value in given.items() if not value)
        raise BadInput(f"{missing}: not set; a forge needs all of {', '.join(given)}")
    if not HTTP_URL.fullmatch(url):
        raise BadInput("TTW_FORGE_URL: must be an http(s) address, such as https://forge.example")
    if not re.fullmatch(r"[\w.-]+/[\w.-]+", repo):
        raise BadInput(f"TTW_FORGE_REPO: must be written as owner/name (got {repo!r})")
    return ForgeAccess(url=url.rstrip("/"), repo=repo, token=token.strip())


def chosen_council(flag: str | None, settings: Settings) -> tuple[Council, str]:
    """The council, and the name by which any process can load it. TTW_DUMMY=1 overrides."""
    source = settings.council if flag is None else flag
    council = load_council(source)
    if settings.dummy:
        return load_council(INSTINCT), INSTINCT
    shipped = source.lower() in data_names("councils")
    return council, source.lower() if shipped else str(Path(source).resolve())


def council_from_flags(
    url: str | None,
    model: str | None,
    api_key_env: str | None = None,
    context: int | None = None,
    deadline_s: float | None = None,
) -> Council | None:
    """Everyone on the one engine that --url and --model describe, if they were given."""
    if (url, model, api_key_env, context, deadline_s) == (None,) * 5:
        return None
    if not (url and model and model.strip()):
        raise BadInput("--url and --model go together: --url http://127.0.0.1:8000/v1 --model NAME")
    if api_key_env and not re.fullmatch(r"[A-Za-z_]\w*", api_key_env):
        raise BadInput("--api-key-env: must be the name of a variable, and not the key itself")
    profile = Profile(context=context) if context else "default"
    try:
        engine = Engine(model=model.strip(), url=url, api_key_env=api_key_env, profile=profile)
        waits = {} if deadline_s is None else {"turn_deadline_s": deadline_s}
        return Council.model_validate({"engines": {FLAG_ENGINE: engine}, **waits})
    except ValidationError as error:
        fault = error.errors()[0]
        flag = "--deadline" if "turn_deadline_s" in fault["loc"] else "--url"
        raise BadInput(f"{flag}: {explain(fault)}") from error


def engine_faults(council: Council) -> dict[str, str]:
    """The engines that cannot be served as they stand, and the mend for each."""
    faults = {}
    for name, engine in council.engines.items():
        try:
            if not engine.is_instinct:
                address = engine.address(local_url="")
                engine.api_key()
                if address and proxies.is_set():
                    proxies.sync_client(address).close()
        except BadInput as error:
            faults[name] = str(error)
    served: dict[str, tuple[str, int]] = {}
    for name, engine in local_engines(council).items():
        try:
            build = (fingerprint(engine.local) if engine.local else "", engine.quirks.context)
        except BadInput as error:
            faults[name] = str(error)
            continue
        if served.setdefault(engine.model.lower(), build) != build:
            faults[name] = (
                f"model: another engine serves {engine.model} with other weights or another "
                "context; give this one its own name"
            )
    return faults


def _scenario(wanted: str) -> "DefaultScenario | None":
    if wanted == "wood":
        return None
    from ttwcli.stack.default_scenario import DefaultScenario

    return DefaultScenario(wanted)


def make_plan(
    council_flag: str | None,
    data_dir: Path | None,
    host: str | None,
    without: Sequence[str],
    forge: bool,
    *,
    own: Council | None = None,
    scenario_flag: str | None = None,
) -> Plan:
    """`own` is the council that --url describes."""
    settings, folder, warnings = Settings.read(), DataDir.of(data_dir), []
    if own is None:
        council, source = chosen_council(council_flag, settings)
    elif council_flag is not None:
        raise BadInput("--council and --url each say who plays; give one of them")
    elif settings.dummy:
        council, source = load_council(INSTINCT), INSTINCT
        council_flag = own.engine(FLAG_ENGINE).model
    else:
        council, source = own, str(folder.flag_council)
    if faults := engine_faults(council):
        raise BadInput("\n".join(f"engines.{name}: {fault}" for name, fault in faults.items()))
    if settings.dummy and council_flag not in (None, INSTINCT):
        warnings.append(f"TTW_DUMMY is set, so instinct plays in place of {council_flag}.")
    scenario = _scenario(scenario_flag or settings.scenario)
    if scenario and (warning := scenario.seating_warning(council)):
        warnings.append(warning)
    try:
        cast = scenario.creatures if scenario else []
        council.check_wood_budget({name: council.seat(name) for name in cast})
    except BadInput as error:
        warnings.append(f"This council can work boards, but not play the wood. {error}.")
    left_out = [service_named(name, "--without") for name in without]
    configured, outside = configured_values(settings), outside_forge(settings)
    plan = Plan(
        folder=folder,
        council=council,
        council_source=source,
        host=check_host(settings.host if host is None else host),
        services=[s for s in SERVICES.values() if s not in left_out and s.is_runnable],
        configured=configured,
        outside_forge=outside,
        local_forge=forge and outside is None,
        warnings=warnings,
        scenario=scenario,
    )
    for variable in ("TTW_LOCAL_URL", "TTW_WIKI_URL"):
        if variable in configured and not HTTP_URL.fullmatch(configured[variable]):
            raise BadInput(f"{variable}: must be an address that starts with http:// or https://")
    checks = {"TTW_NATS_URL": probes.nats_fault, "TTW_REDIS_URL": probes.redis_fault}
    for variable, check in checks.items():
        if variable in configured and (fault := check(configured[variable])):
            raise BadInput(f"{variable}: {fault}; unset it to use a server of the stack's own")
    return plan
