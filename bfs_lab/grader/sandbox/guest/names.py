"""Find a submission's names, in any spelling and in any of its modules or a wrapper class."""

import inspect
from collections import ChainMap
from collections.abc import Callable, Collection, Iterable, Iterator, MutableMapping
from contextlib import contextmanager
from types import MethodType
from typing import Any


class MissingNameError(Exception):
    """The submission does not define a name that the task requires."""


def normalise_name(name: str) -> str:
    """Normalise a name, so that findPath and find_path are equal."""
    return name.replace("_", "").lower()


def safe_value(value: Any) -> object:
    """Return a number, bool or None as it is, and describe anything else. Never call __eq__."""
    if (type(value) is int and -(10**18) < value < 10**18) or value is None:
        return value
    if type(value) in (bool, float):
        return value
    if type(value).__module__ == "numpy" and getattr(value, "ndim", 1) == 0:
        return safe_value(value.item())
    if isinstance(value, int) and int.bit_length(value) < 60:
        return int.__add__(value, 0)  # the plain number inside a subclass
    return repr(value[:60]) if type(value) is str else f"<{type(value).__name__}>"


def parameters(function: Any) -> list[inspect.Parameter]:
    """Return a function's parameters, except *args and **kwargs."""
    found = inspect.signature(function).parameters.values()
    return [
        parameter
        for parameter in found
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]


def required_count(function: Any) -> int:
    return sum(parameter.default is parameter.empty for parameter in parameters(function))


class Namespace(ChainMap):  # type: ignore[type-arg]
    """The submission's globals, then those of its own modules, then a wrapper class's members."""

    def __setitem__(self, name: str, value: object) -> None:
        old = self[name]
        for names in self.maps:  # also replace it in each module that imported it
            if name in names and (names[name] is old or isinstance(names, Members)):
                names[name] = value


class Members(MutableMapping):  # type: ignore[type-arg]
    """The members of a class that wraps the whole program, as if they were globals."""

    def __init__(self, instance: object) -> None:
        self._instance = instance

    def __getitem__(self, name: str) -> Any:
        if name.startswith("__") or not hasattr(self._instance, name):
            raise KeyError(name)
        member = getattr(self._instance, name)
        if (
            isinstance(member, MethodType)
            and member.__self__ is self._instance
            and not parameters(member)
        ):
            return _WithoutArguments(member)
        return member

    def __setitem__(self, name: str, value: Any) -> None:
        # Set it on the class, so that both self.name() and Wrapper.name() find it.
        setattr(type(self._instance), name, staticmethod(value))

    def __delitem__(self, name: str) -> None:
        delattr(type(self._instance), name)

    def __iter__(self) -> Iterator[str]:
        return (name for name in dir(self._instance) if not name.startswith("__"))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class StandIn:
    """Takes the place of something callable, so that its calls show, whatever kind of thing it is."""

    def __init__(self, original: Any, put_back: Callable[[], None]) -> None:
        vars(self).update(__wrapped__=original, _put_back=put_back)

    def __call__(self, *arguments: object, **options: object) -> object:
        self._put_back()  # This call was not stopped, and its recursion should need no more frames.
        return self.__wrapped__(*arguments, **options)

    def __getattr__(self, name: str) -> Any:
        return getattr(vars(self).get("__wrapped__"), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self.__wrapped__, name, value)


@contextmanager
def standing_in(modules: Iterable[dict[str, Any]], wanted: Collection[str]) -> Iterator[None]:
    """Put a StandIn under each of the wanted names for a while, unless it names a class."""
    places = [
        (names, name)
        for names in modules
        for name in wanted
        if callable(names.get(name)) and not isinstance(names[name], type | StandIn)
    ]

    def put_back() -> None:
        for names, name in places:
            if isinstance(names.get(name), StandIn):
                names[name] = names[name].__wrapped__

    for names, name in places:
        names[name] = StandIn(names[name], put_back)
    try:
        yield
    finally:
        put_back()


class _WithoutArguments:
    """Calls a method without arguments, because its constructor already received the size."""

    def __init__(self, method: Any) -> None:
        self.__wrapped__ = method

    def __call__(self, *arguments: object) -> object:
        return self.__wrapped__()
