"""A local forge with one user and one repository, set up with no browser."""

import getpass
import re
from functools import partial
from pathlib import Path

import httpx
from pydantic import BaseModel, ValidationError

from ttwcli.stack import probes
from ttwcli.stack.child import Command, StackFault
from ttwcli.stack.credentials import Credentials
from ttwcli.stack.folders import DataDir, write_private
from ttwcli.stack.ports import LOOPBACK, Ports, http_url
from ttwcli.stack.programs import GITEA, obtain, server_env
from ttwcli.stack.stackfile import ForgeAccess
from ttwcli.stack.supervisor import Supervisor, announce

USER = "patron"
REPOSITORY = "wood"
NEW_REPOSITORY = {"name": REPOSITORY, "auto_init": True, "default_branch": "main", "private": True}
DEFAULT_PORT = 8702
SCOPES = "write:repository,write:issue,write:user"


class Login(BaseModel):
    user: str
    password: str
    token: str


def start_forge(
    supervisor: Supervisor, folder: DataDir, ports: Ports, credentials: Credentials
) -> tuple[ForgeAccess, Login]:
    program, port = obtain(GITEA, supervisor), ports.take("forge", DEFAULT_PORT)
    home, url = folder.root / "forge", http_url(LOOPBACK, port)
    if not home.exists():
        # Made aside and renamed, so an interrupted set-up is simply done again.
        announce("Setting up the local forge (once).")
        draft = folder.live / "forge"
        _configure(draft, port, credentials)
        write_private(draft / "login.json", _enrol(supervisor, program, draft).model_dump_json())
        draft.rename(home)
    try:
        login = Login.model_validate_json((home / "login.json").read_bytes())
    except (OSError, ValidationError) as error:
        raise StackFault(f"{home} holds no login.json; move it away to get a new forge") from error
    _configure(home, port, credentials)
    ready = partial(probes.answers, f"{url}/api/healthz")
    supervisor.start_ready([_command(program, home, "web")], {"forge": ready})
    access = ForgeAccess(url=url, repo=f"{login.user}/{REPOSITORY}", token=login.token)
    _ensure_repository(access, home)
    return access, login


def _configure(home: Path, port: int, credentials: Credentials) -> None:
    template = Path(__file__).with_name("forge.ini").read_text(encoding="utf-8")
    text = template.format(user=getpass.getuser(), port=port, secret=credentials)
    write_private(home / "app.ini", text)


def _command(program: Path, home: Path, *arguments: str) -> Command:
    argv = [str(program), "--work-path", str(home), "--config", str(home / "app.ini"), *arguments]
    env = server_env(program, HOME=str(home), USER=getpass.getuser())
    return Command("forge", argv, env, cwd=home, is_server=True)


def _enrol(supervisor: Supervisor, program: Path, home: Path) -> Login:
    def run(line: str, pattern: str = "()") -> str:
        output = supervisor.run(_command(program, home, *line.split()))
        if found := re.search(pattern, output, re.MULTILINE):
            return found[1]
        raise StackFault(f"{program} gave an answer that is not understood; use Gitea 1.25")

    run("migrate")
    # The forge draws the password, because a command line is no place for one.
    password = run(
        f"admin user create --admin --username {USER} --email {USER}@wood.invalid "
        "--random-password --random-password-length 20 --must-change-password=false",
        r"random password is '(.+)'",
    )
    token = run(
        f"admin user generate-access-token --username {USER} --scopes {SCOPES} --raw",
        r"^([0-9a-f]{40})$",
    )
    return Login(user=USER, password=password, token=token)


def _ensure_repository(access: ForgeAccess, home: Path) -> None:
    call = partial(
        probes.local_http().request, headers={"Authorization": f"token {access.token}"}, timeout=60
    )
    try:
        response = call("GET", f"{access.url}/api/v1/repos/{access.repo}")
        if response.status_code == 404:
            response = call("POST", f"{access.url}/api/v1/user/repos", json=NEW_REPOSITORY)
    except httpx.HTTPError as error:
        raise StackFault("the local forge stopped answering; see forge.log") from error
    if response.is_error:
        raise StackFault(
            f"the local forge answered {response.status_code} for {access.repo}; if its token was "
            f"revoked, put a new one with the scopes {SCOPES} in {home / 'login.json'}"
        )
