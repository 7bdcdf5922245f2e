"""The cards that go with an adapter or a dataset."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def card(template: str, **facts: object) -> str:
    pages = Environment(
        loader=PackageLoader("ttwlab", "cards"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return pages.get_template(template).render(facts)
