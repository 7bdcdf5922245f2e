"""Follows a model's annotations down a file, to tell which values are meant as text."""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel


def _bare(shape: Any) -> Any:
    if get_origin(shape) is Annotated:
        return _bare(get_args(shape)[0])
    if get_origin(shape) in (Union, UnionType):
        kinds = [kind for kind in get_args(shape) if kind is not NoneType]
        return _bare(kinds[0]) if len(kinds) == 1 else None
    return shape


def _is_a_model(shape: Any) -> bool:
    return get_origin(shape) is None and isinstance(shape, type) and issubclass(shape, BaseModel)


def of_item(shape: Any) -> Any:
    """The shape of a list's items. Where one item may stand for its list, it has this shape too."""
    shape = _bare(shape)
    is_a_list = get_origin(shape) in (tuple, list, frozenset, set)
    return _bare(get_args(shape)[0]) if is_a_list else shape


def of_value(shape: Any, key: str) -> Any:
    shape = of_item(shape)
    if _is_a_model(shape):
        fields = shape.model_fields.items()
        return next((one.annotation for name, one in fields if key in (name, one.alias)), None)
    return get_args(shape)[1] if get_origin(shape) in (dict, Mapping) else None


def is_text(shape: Any) -> bool:
    return of_item(shape) is str


def takes_a_name(shape: Any) -> bool:
    """In a list of mappings, such as `requires`, a bare name may stand for one."""
    return of_item(shape) is not _bare(shape) and _is_a_model(of_item(shape))
