"""Match a table of Japanese patterns at the cursor, and parse the operands inside them."""

from collections.abc import Iterable

from ..errors import PseudocodeError
from ..japanese.matching import OPERAND, Branch, pattern_trie
from ..paste.source import Token
from .cursor import Cursor
from .tree import Expression

Match = tuple[str, list[Expression]]


class PhraseParser(Cursor):
    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(tokens)
        self.waiting: Branch | None = None  # what an enclosing phrase expects after its operand
        self.failure: PseudocodeError | None = None  # the latest error in an operand that was tried
        # Cache the operands. Otherwise phrases that begin alike would take exponential time.
        self._operands: dict[tuple[int, int | None], tuple[Expression, int] | None] = {}

    def operand(self) -> Expression:
        raise NotImplementedError

    def starts_expression(self) -> bool:
        raise NotImplementedError

    def phrase(self, templates: Iterable[str]) -> Match | None:
        """Consume the longest pattern that matches here, and return it with its operands."""
        start = self.place
        best = self._longest_match(pattern_trie(templates))
        self.place = best[0] if best else start
        return best and best[1]

    def is_awaited(self) -> bool:
        """Test whether the next words belong to the enclosing phrase, as in 「行番号 r の要素の和」."""
        branch = self.waiting and self.waiting.after.get(self.token.word)
        if branch is None or not self.sees("の"):
            return False
        return self.tokens[self.place + 1].word in branch.after

    def _longest_match(self, branch: Branch) -> tuple[int, Match] | None:
        start = self.place
        self.farthest = max(self.farthest, start)
        best: tuple[int, Match] | None = (start, (branch.pattern, [])) if branch.pattern else None
        if following := branch.after.get(self.token.word):
            self.advance()
            best = self._longest_match(following) or best
            self.place = start
        if (following := branch.after.get(OPERAND)) and (node := self._try_operand(following)):
            found = self._longest_match(following)
            if found and (best is None or found[0] > best[0]):
                best = found[0], (found[1][0], [node, *found[1][1]])
        self.place = start
        return best

    def _try_operand(self, following: Branch) -> Expression | None:
        self.accept(",")  # as in 「1からnまで，1ずつ」
        if not self.starts_expression():
            return None
        expects_particle = "の" in following.after  # This changes where the operand ends.
        key = self.place, id(following) if expects_particle else None
        if key not in self._operands:
            outer, self.waiting = self.waiting, following
            try:
                with self.nested():
                    self._operands[key] = self.operand(), self.place
            except PseudocodeError as error:
                if error.kind == "limit":
                    raise
                self._operands[key], self.failure = None, error
            finally:
                self.waiting = outer
        if found := self._operands[key]:
            self.place = found[1]
        return found and found[0]
