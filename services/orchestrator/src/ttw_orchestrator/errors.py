"""The ways in which a request fails, beside the rules' Refusal and BadInput."""


class Problem(Exception):
    def __init__(self, status: int, detail: str, retry_after_s: int | None = None) -> None:
        super().__init__(detail)
        self.status, self.retry_after_s = status, retry_after_s


class NoSuchRun(Problem):
    """The same for a wrong token, so that nobody can learn which runs exist."""

    def __init__(self) -> None:
        super().__init__(404, "there is no such run, or this token does not open it")
