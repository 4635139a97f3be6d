"""Execute statements. Each is compiled once into a closure that takes the current frame."""

from collections.abc import Callable, Iterator
from functools import reduce

from ...text.language import Text
from ..errors import PseudocodeError, placing
from ..paste.source import Token
from ..syntax import tree
from .assignment import compile_target
from .evaluator import Evaluator
from .fast_paths import Evaluate, Frame
from .meeting import with_open_copy
from .type_checks import as_array, as_finite, as_number, as_resizable
from .values import ANY, Type, Value, without_rounding_error

# A statement returns None (normally), RETURNED, _CONTINUE, or the token of a loop to leave.
Execute = Callable[[Frame], object]
Store = Callable[[Frame, Value], None]
Report = Callable[[Token, object, Frame], None]
"""A function that takes a line's token, its outcome (such as a condition's value) and the frame."""

RETURNED, _CONTINUE = object(), object()
RESULT = 0  # the slot of a frame that takes the returned value


class Executor:
    def __init__(self, evaluator: Evaluator, returns: Type | None, report: Report | None) -> None:
        self.evaluator, self.machine = evaluator, evaluator.machine
        self.returns, self.report = returns, report
        self._cleared: set[str] = set()  # the variables that were explicitly assigned 未定義の値

    def block(self, statements: tree.Block, at: Token) -> Execute:
        """Compile a block. If the step limit is reached here, the error points to `at`."""
        # A line that declares several values is one step, reported after the last.
        assignments = [node for node in statements if isinstance(node, tree.Assign)]
        last_on_line = {(node.at.source.host, node.at.line): node for node in assignments}
        unreported = {*map(id, assignments)} - {*map(id, last_on_line.values())}
        steps = [self._compile_or_note(node, id(node) not in unreported) for node in statements]
        machine = self.machine
        cost = len(steps) + 1
        if probe := machine.probe:
            on_block, line = probe.on_block, statements[0].at.line if statements else at.line
            steps.insert(0, lambda frame: on_block(line))

        def execute(frame: Frame) -> object:
            machine.steps_left -= cost
            if machine.steps_left < 0:
                machine.refill_steps(at)
            for step in steps:
                if (signal := step(frame)) is not None:
                    return signal
            return None

        return execute

    def _loop_body(self, loop: tree.While | tree.Count | tree.ForEach) -> Execute:
        body = self.block(loop.body, loop.at)
        if not any(isinstance(node, tree.Continue) for node in tree.walk(loop.body)):
            return body
        return lambda frame: None if (signal := body(frame)) is _CONTINUE else signal

    def _compile_or_note(self, node: tree.Statement, ends_line: bool) -> Execute:
        try:
            return self._statement(node) if ends_line else self._simple_statement(node)
        except PseudocodeError as mistake:
            self.evaluator.note(mistake)
            return lambda frame: None

    def _statement(self, node: tree.Statement) -> Execute:
        match node:
            case tree.If():
                return self._if(node)
            case tree.While():
                return self._while(node)
            case tree.Count():
                return self._count(node)
            case tree.ForEach():
                return self._for_each(node)
            case tree.Return():
                return self._return(node)
            case tree.Reset():
                store = self._store(tree.Name(node.at))
                return lambda frame: store(frame, None)
        execute, report = self._simple_statement(node), self.report
        if report is None:
            return execute

        def reported(frame: Frame) -> object:
            signal = execute(frame)
            report(node.at, None, frame)
            return signal

        return reported

    def _simple_statement(self, node: tree.Statement) -> Execute:
        match node:
            case tree.Assign():
                return self._assign(node)
            case tree.Append():
                return self._append(node)
            case tree.Swap():
                return self._swap(node)
            case tree.Break(loop=loop):
                return lambda frame: loop
            case tree.Continue():
                return lambda frame: _CONTINUE
        assert isinstance(node, tree.Perform)
        evaluate = self.evaluator.compile(node.expression)

        def perform(frame: Frame) -> None:
            evaluate(frame)

        return perform

    def _assign(self, node: tree.Assign) -> Execute:
        evaluator = self.evaluator
        if isinstance(node.value, tree.Constant) and node.value.value is None:
            self._cleared.add(node.target.at.text)
        wanted, readings = evaluator.place_type(node.target), self.machine.readings
        if not evaluator.may_share(node):
            evaluate = evaluator.compile_as(node.value, wanted, copy=True)
        elif readings.picked("array-assignment") == "shared":
            evaluate = evaluator.argument(node.value, wanted)
        else:
            copy = evaluator.compile_as(node.value, wanted, copy=True)
            evaluate = with_open_copy(readings, node.at, copy)
        if slot := evaluator.local_slot(node.target):

            def assign_local(frame: Frame) -> None:  # the commonest statement, made fast
                frame[slot] = evaluate(frame)

            return assign_local
        locate, put = compile_target(evaluator, node.target)

        def assign(frame: Frame) -> None:
            value = evaluate(frame)
            holder, key = locate(frame)
            put(holder, key, value)

        return assign

    def _store(self, node: tree.Expression) -> Store:
        locate, put = compile_target(self.evaluator, node)
        return lambda frame, value: put(*locate(frame), value)

    def _append(self, node: tree.Append) -> Execute:
        evaluator, machine = self.evaluator, self.machine
        declared = evaluator.place_type(node.array)
        get_target, store = evaluator.compile(node.array), self._store(node.array)
        evaluate = evaluator.compile_as(node.value, declared.element, copy=True)
        join = evaluator.operation("+", node.at)

        def append(frame: Frame) -> None:
            target, value = get_target(frame), evaluate(frame)
            if type(target) is str:
                store(frame, join(target, value))
                return
            try:
                machine.check_size(len(as_resizable(target)) + 1)
                target.append(machine.checked_element(target, value))
            except PseudocodeError as error:
                raise error.placed(node.at) from None

        return append

    def _swap(self, node: tree.Swap) -> Execute:
        evaluator, places = self.evaluator, (node.first, node.second)
        first, second = (
            evaluator.compile_as(place, evaluator.type_of(other), copy=False)
            for place, other in zip(places, reversed(places), strict=True)
        )
        locate_first, put_first = compile_target(evaluator, node.first)
        locate_second, put_second = compile_target(evaluator, node.second)

        def swap(frame: Frame) -> None:
            # Locate both targets first: in 「i と a[i]」, a[i] uses the old value of i.
            a, b = first(frame), second(frame)
            at_a, at_b = locate_first(frame), locate_second(frame)
            put_first(*at_a, b)
            put_second(*at_b, a)

        return swap

    def _return(self, node: tree.Return) -> Execute:
        value = node.value or tree.Constant(node.at, None)
        on_purpose = isinstance(value, tree.Name) and value.at.text in self._cleared
        evaluate = self.evaluator.compile_as(value, self.returns or ANY, False, on_purpose)
        if self.returns is not None and node.value is None:
            cause = Text("return の後に {} の値が必要です。", "This return needs a value ({}).")
            raise PseudocodeError("syntax", cause.fill(self.returns.text()), node.at)
        evaluate = self._reporting(evaluate, node.at)

        def execute(frame: Frame) -> object:
            frame[RESULT] = evaluate(frame)
            return RETURNED

        return execute

    def _reporting(self, evaluate: Evaluate, at: Token) -> Evaluate:
        report = self.report
        if report is None:
            return evaluate

        def reported(frame: Frame) -> Value:
            outcome = evaluate(frame)
            report(at, outcome, frame)
            return outcome

        return reported

    def _condition(self, node: tree.Expression, at: Token) -> Evaluate:
        """Compile a condition. If its かつ parts are on separate lines, each line is one step."""
        parts = list(_conjuncts(node))
        is_one_step = self.report is None or len({part.at.line for part in parts}) < max(
            2, len(parts)
        )
        if is_one_step or any(map(self.machine.has_effect, parts[1:])):
            return self._reporting(self.evaluator.condition(node), at)
        tests = [self._reporting(self.evaluator.condition(part), part.at) for part in parts]
        return reduce(lambda a, b: lambda frame: a(frame) and b(frame), tests)

    def _if(self, node: tree.If) -> Execute:
        branches = [
            (self._condition(test, at), self.block(body, at)) for at, test, body in node.branches
        ]
        otherwise = self.block(node.otherwise, node.at) if node.otherwise else None

        def execute(frame: Frame) -> object:
            for test, body in branches:
                if test(frame):
                    return body(frame)
            return otherwise(frame) if otherwise else None

        return execute

    def _while(self, node: tree.While) -> Execute:
        test, body = self._condition(node.condition, node.test_at), self._loop_body(node)

        def execute(frame: Frame) -> object:
            continues = not node.tests_first or test(frame)
            while continues:
                if (signal := body(frame)) is not None:
                    return None if signal is node.at else signal
                continues = test(frame)
            return None

        return execute

    def _count(self, node: tree.Count) -> Execute:
        """Compile a counting loop. Use no generator: calls inside one recurse on the C stack."""
        evaluator, report = self.evaluator, self.report
        slot, declared, home = evaluator.variable(node.variable.at)
        first, step = (
            evaluator.compile_as(part, declared, False) for part in (node.first, node.step)
        )
        last, current = evaluator.compile(evaluator.end_of(node)), evaluator.compile(node.variable)
        direction, advance = node.direction, evaluator.operation("+", node.at)
        body, readings = self._loop_body(node), self.machine.readings
        reads_end_again = readings.picked("for-end") != "once"
        reads_step_again = readings.picked("for-step") == "each-time"
        may_change_step = reads_step_again or not (
            type(node.step) is tree.Constant
            or readings.picked("for-step")
            or self.machine.has_effect(node.step)
        )
        follows_changes = readings.picked("changed-counter") != "ignored"
        goes_past, read_later = (
            readings.picked("counter") == "past",
            self.machine.read_counters.get(node.at),
        )

        def execute(frame: Frame) -> object:
            variables = home or frame
            try:
                value = as_finite(first(frame))
                stride = direction * _checked_step(step(frame), node)
                end = first_end = as_number(without_rounding_error(last(frame)))
                while True:
                    is_over = value > end if direction > 0 else value < end
                    if end != first_end and is_over != (direction * (value - first_end) > 0):
                        readings.meet("for-end", node.at)
                    if is_over:
                        break
                    variables[slot] = value
                    if report:
                        report(node.at, True, frame)
                    if (signal := body(frame)) is not None:
                        return None if signal is node.at else signal
                    if variables[slot] != value and follows_changes:
                        readings.meet("changed-counter", node.at)
                        value = current(frame)
                    if may_change_step and (latest := step(frame)) != direction * stride:
                        readings.meet("for-step", node.at)
                        if reads_step_again:
                            stride = direction * _checked_step(latest, node)
                    if type(value) is type(stride) is int:
                        value += stride
                    else:
                        value = without_rounding_error(advance(value, stride))
                    if reads_end_again and type(end := last(frame)) is not int:
                        end = as_number(without_rounding_error(end))
                if read_later and variables[slot] != value:
                    readings.meet("counter", read_later)
                    if goes_past:
                        variables[slot] = value
            except PseudocodeError as error:
                raise error.placed(node.at) from None
            if report:
                report(node.at, False, frame)
            return None

        return execute

    def _for_each(self, node: tree.ForEach) -> Execute:
        slot, declared, home = self.evaluator.variable(node.variable.at)
        evaluator, wanted = self.evaluator, Type(declared.name, declared.rank + 1)
        items = evaluator.compile(evaluator.for_type(wanted, node.array))
        conform = placing(node.array.at, evaluator.library.conformer(self.machine, wanted, True))
        body, report = self._loop_body(node), self.report

        def execute(frame: Frame) -> object:
            try:
                array = items(frame)
                for value in as_array(conform([*array] if type(array) is str else array)):
                    (home or frame)[slot] = value
                    if report:
                        report(node.at, True, frame)
                    if (signal := body(frame)) is not None:
                        return None if signal is node.at else signal
            except PseudocodeError as error:
                raise error.placed(node.at) from None
            if report:
                report(node.at, False, frame)
            return None

        return execute


def _checked_step(step: Value, loop: tree.Count) -> int | float:
    if as_finite(step) <= 0:
        cause = Text("増減の幅は正の数にしてください: {}", "The step must be positive, not {}.")
        raise PseudocodeError("arithmetic", cause.fill(as_finite(step)), loop.step.at)
    return as_finite(step)


def _conjuncts(node: tree.Expression) -> Iterator[tree.Expression]:
    if isinstance(node, tree.Binary) and node.sign == "and":
        yield from _conjuncts(node.left)
        yield node.right
    else:
        yield node
