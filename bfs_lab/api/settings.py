"""Check the arguments that say how to read a program, and turn them into `Settings`."""

import re
from collections.abc import Mapping, Sequence

from ..pseudocode import Settings, Source, Supplied
from ..pseudocode.readings import parse_picks
from ..pseudocode.runtime.classes import CONTAINERS
from ..pseudocode.runtime.machine import DIVISIONS
from ..text.errors import UserError
from ..text.language import Text
from .arguments import as_strings, one_of, require_integer, require_type, text_of

Texts = Mapping[str, str | bytes] | Sequence[str | bytes]  # Extra files, with or without names.


def settings(
    base: int | None = None,
    division: str | None = None,
    values: Sequence[str] = (),
    definitions: Sequence[str] = (),
    texts: Texts = (),
    classes: Mapping[str, str] | None = None,
    records: Sequence[str] = (),
    readings: Sequence[str] = (),
) -> Settings:
    require_type(str, division=division)
    require_type(Mapping, classes=classes)
    return Settings(
        classes={
            _class_name(name): one_of("classes", kind, CONTAINERS)
            for name, kind in (classes or {}).items()
        },
        records=[records] if isinstance(records, str) else records,
        base=None if base is None else require_integer("base", base, 0, 1),
        division=None if division is None else one_of("division", division, DIVISIONS),
        supplied=_supplied(values, definitions, texts),
        readings=parse_picks(as_strings("readings", readings)),
    )


def _supplied(values: Sequence[str], definitions: Sequence[str], texts: Texts) -> Supplied:
    require_type(Mapping | Sequence, texts=texts)
    if not isinstance(texts, Mapping):
        listed = [texts] if isinstance(texts, str | bytes) else texts
        texts = {f"<text {number}>": text for number, text in enumerate(listed, 1)}
    sources = [Source(text_of(text, name), name) for name, text in texts.items()]
    return Supplied(as_strings("values", values), as_strings("definitions", definitions), sources)


def _class_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise UserError(
            Text("{!r} はクラス名に使えません。", "{!r} cannot be used as a class name.").fill(name)
        )
    return name
