"""Turn a teacher's `allowed` condition into a restriction on the inputs.

It is a condition in the notation, or a sentence such as a statement would have.
"""

import re
from collections.abc import Sequence

from ..pseudocode import Limits, PseudocodeError
from ..pseudocode.prepared import PreparedProgram
from ..pseudocode.runtime.values import ANY
from ..text.errors import UserError
from ..text.language import Text, same, sentences
from ..text.words import half_width
from .inputs.assumptions import Assumptions
from .inputs.domain import Domain
from .inputs.model import Slot, Values
from .inputs.restrictions import Restriction, Standing
from .runs import Runner, made

_LIMITS = Limits(steps=20_000)
_UNUSABLE = Text("入力の条件 {!r} を使えません。{}", "Cannot use the condition {!r}. {}")
_NO_INPUT = Text(
    "入力（{}）のどれについての条件でもありません。", "It is about none of the inputs ({})."
)
_EXCLUDES_AN_EXAMPLE = Text(
    "呼出しの例（{}）が、この条件を満たしません。cases.txt か条件を直してください。",
    "The example with {} does not meet it. Change cases.txt or the condition.",
)
_FORMS = Text(
    "「n ≦ dataの要素数」のような条件式か、「data は昇順である」「data に同じ値はない」"
    "「data は順列である」「data の各要素は 0 以上 9 以下」のような文で書いてください。",
    "Write a condition such as 'n ≦ dataの要素数', or a Japanese sentence such as "
    "'data は昇順である', 'data に同じ値はない', 'data は順列である' or 'data の各要素は 0 以上 9 以下'.",
)


def require(condition: str, domain: Domain, key: Runner) -> None:
    """Apply the condition to the globals, or to each procedure that has all its names."""
    if condition in domain.sentences:
        _check_sentence(condition, domain)
        return
    program, is_used = key.program, False
    inputs = dict.fromkeys(slot.name for slots in domain.signatures.values() for slot in slots)
    cause = _NO_INPUT.fill(", ".join(inputs))
    program.run(
        lambda _: None, Limits(), key.makers(domain.usual_globals, program)
    )  # It may use constants.
    for name, slots in domain.signatures.items():
        if not any(_mentions(condition, slot.name) for slot in slots):
            continue
        try:
            restriction = _restriction(condition, slots, program)
        except PseudocodeError as error:
            cause = sentences(error.cause, _FORMS)
            continue
        _check_examples(condition, restriction, domain, name)
        domain.require(restriction, name)
        is_used = True
    if not is_used:
        raise UserError(_UNUSABLE.fill(condition, cause))


def _check_sentence(sentence: str, domain: Domain) -> None:
    """The domain has read the sentence with the statement, where a misfit is dropped in silence."""
    rules = [rule for rule in domain.rules_in(sentence) if rule.names and rule.kind != "unread"]
    # We cannot keep one number different from what earlier calls were given.
    arrays = {slot.name for slots in domain.signatures.values() for slot in slots if slot.rank}
    rules = [
        rule
        for rule in rules
        if rule.kind != "distinct" or rule.names[1:] or rule.names[0] in arrays
    ]
    if not any(_mentions(sentence, name) for rule in rules for name in rule.names):
        raise UserError(_UNUSABLE.fill(sentence, _FORMS))
    for name, slots in domain.signatures.items():
        said, unsaid = (
            Assumptions(slots, [], sentence, own, domain.survey, False).restrictions
            for own in (rules, [])
        )
        for restriction in said:
            is_said = all(restriction.text != other.text for other in unsaid)
            if is_said and restriction.standing == Standing.ASSUMED:
                _check_examples(sentence, restriction, domain, name)


def _check_examples(condition: str, restriction: Restriction, domain: Domain, name: str) -> None:
    for values in domain.values_for(name):
        if not restriction.holds(values):
            cause = _EXCLUDES_AN_EXAMPLE.fill(domain.described(name, values))
            raise UserError(_UNUSABLE.fill(condition, cause))


def _mentions(condition: str, name: str) -> bool:
    return (
        re.search(rf"(?<![A-Za-z0-9_]){re.escape(name)}(?![A-Za-z0-9_])", half_width(condition))
        is not None
    )


def _restriction(condition: str, slots: Sequence[Slot], program: PreparedProgram) -> Restriction:
    evaluate = program.expression(condition, {slot.name: ANY for slot in slots})

    def holds(values: Values) -> bool:
        packed = [slot.packed(values[slot.name]) for slot in slots]
        return program.test(lambda: evaluate([made(data, program) for data in packed]), _LIMITS)

    return Restriction(same(condition), holds)
