"""Read what a statement says about its inputs: 昇順に整列された配列 data, n は 1 以上 100 以下."""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from .literals import folded

Kind = Literal[
    "least",
    "most",
    "negative",  # Negative numbers may occur.
    "ascending",
    "descending",
    "distinct",
    "permutation",
    "ties",  # Equal values may occur.
    "square",
    "oblong",  # Rows and columns may differ in number.
    "columns",
    "symmetric",
    "same-size",
    "other-sizes",
    "contained",  # The value is one of an array's elements.
    "letters",
    "first",  # The first element has a fixed value.
    "unread",  # The words restrict an input in a way that we cannot follow.
    "any-order",  # The procedures may be called again and again.
]


class Amount(NamedTuple):
    """A number, or an input's value or size plus a number."""

    number: float = 0
    name: str = ""
    is_size: bool = False
    is_excluded: bool = False  # Whether the amount itself lies outside, as with 未満.


class StatedRule(NamedTuple):
    kind: Kind
    names: tuple[str, ...]  # The inputs that it is about.
    is_about_size: bool = False
    amount: Amount = Amount()
    letters: str = ""  # Or the words, if they are unread.
    is_sure: bool = True  # False if the sentence may be about something else.


_START, _END = "(?<![A-Za-z0-9_])", "(?![A-Za-z0-9_])"
_SIZE = "(?:要素数|長さ|文字数|個数|行数|桁数)"
_PART = f"(?:の(?:各|全ての|すべての)?(?:{_SIZE}|要素(?:の値)?|値|文字|成分))"
_AND = "(?:と|,|及び|および|も)(?:引数|配列|文字列)?"
_EQUAL_VALUES = "(?:同じ|等しい|同一の)(?:値|要素|数|文字|キー)"
_SORTED = "(?:{})(?:に(?:(?:整列|ソート)(?:され|済)|並べられ|並んで|並んだ|格納され)|の(?![にで])|で(?:ある|あり|,))"
# The wordings of the rules that need no amount. An earlier one wins where two overlap.
_WORDINGS: dict[Kind, str] = {
    "ties": f"(?:{_EQUAL_VALUES}|重複)[^。,]{{0,10}}(?:てもよ|ても(?:かま|構)|でもよ|こと[がも]あ|場合[がも]あ|を許)",
    "permutation": "順列|整数(?:の並べ替え|を並べ替えた)|(?:整数|番号|数|値)[がを][^。,]{0,6}?[一1][つ回個度]ずつ"
    "(?=現れ|含|格納され|入って|並|もつ|持つ)",
    "distinct": f"(?:相|互いに|全て|すべて)異な[るり]|(?<![がの])異なる(?=[一二三四0-9]つの|整数|値)|(?<=[A-Za-z0-9]は)異な[るり](?=$|,|もの)"
    f"|(?:{_EQUAL_VALUES}|重複)[^。,]{{0,14}}(?:ない|なく|ず)",
    "negative": "負の(?:値|数|整数)[^。,]{0,8}(?:含[むまみ](?!ない|れない)|てもよ|でもよ|こと[がも]あ|場合[がも]あ)"
    "|(?:0以下|負)(?:であって|で)もよ|正負|符号は問わ",
    "ascending": _SORTED.format("昇順|小さい(?:もの|方|ほう)?(?:から)?順")
    + "|(?<![に順])(?:整列|ソート)済",
    "descending": _SORTED.format("降順|大きい(?:もの|方|ほう)?(?:から)?順"),
    "square": r"(?P<side>[A-Za-z])(?:行,?(?P=side)列|×(?P=side)の)|正方",
    "oblong": r"[A-Za-z]+(?:行,?[A-Za-z]+列|×[A-Za-z]+の)",
    "symmetric": "対称行列|無向グラフ|どちらの方向にも",
    "other-sizes": f"{_SIZE}[はが][^。,]{{0,6}}(?:異な|違っ|等しくな)",
    "same-size": f"{_SIZE}[はがの],?(?:同じ|等し)|(?:同じ|等しい){_SIZE}",
    "contained": "必ず[^。,]{0,12}(?:含ま|存在|ある)|に(?:含まれる|含まれている|存在する)ものとする",
    "any-order": "任意の順|何[回度]でも|繰り返し呼",
}
_BOUNDS: tuple[Kind, Kind] = ("least", "most")
_ABOUT_ALL = ("ties", "negative", "other-sizes", "any-order", "oblong", "symmetric")
_IS_A_CASE = re.compile(
    "[^。,)]{0,6}?(?:とき|時[,は]|場合|なら|れば(?!,?正し)|かどうか|か否か|かを|になるまで|の間|ように)"
    "|[^。,)]{0,12}?を(?:返|出力|作|列挙|求め)"
)
_IS_A_PREMISE = re.compile("[^。,]{0,8}?(?:あ[りる]|とする|に限|とし,)")
_DEMANDS = re.compile(
    "必ず|常に|高々|に限[らるり定]|ことはない|とは(?:なら)?ない|(?:以[上下]|未満|倍数|[偶奇素]数|べき乗)(?=であ[りる]$|であるもの|とする|で$)"
    "|(?:だけ|のみ)(?:が渡|が与え|であ)|こともない|[がは]な[いく]$|(?:全て|すべて|いずれも)[0-9]+であ"
    "|より(?:も)?(?:小さい|大きい)(?=$|もの)|(?:満たす|満たしている|なっている|並んでいる)(?=$|もの)"
)
_DESCRIBES_THE_WORK = re.compile(
    "返[すし]|出力|戻り値|求め|場合|とき|なら|れば|計算量|あふれ|オーバ|⟦|[［【]"
)
_NEGATED = "(?:[くい](?:なる)?こと[はも]|く[はも]?)な(?:い|く|らない)"
# Each of these wordings says the same as a plainer one.
_PLAINER = [
    (f"より(?:も)?大き{_NEGATED}", "以下であり"),
    (f"より(?:も)?小さ{_NEGATED}", "以上であり"),
    ("を超えない(?=[正自整実非])", "以下の"),
    ("負では?な[いく]", "非負であり"),
    ("より([0-9]+)(?:だけ)?(?:小さい|少ない)[値数]", r"-\1"),
    ("より([0-9]+)(?:だけ)?(?:大きい|多い)[値数]", r"+\1"),
    ("以外[^。,]{0,12}(?:ことは|は含ま(?:れ)?)ない", "だけである"),
    ("二つ以上(?=あ)", "2個以上"),
    ("行数と列数[がはの](?:等しい|同じ)", "正方"),
]
# A sentence that rules something out, whatever it goes on to say.
_RULES_OUT = re.compile("(?:呼び?出|与え|渡|指定)[^。,]{0,6}(?:ことはない|ないものとする)")
# These say only what an input is or means, and allow any value of its type.
_ONLY_DESCRIBES = re.compile(
    "を(?:表|示|受け取|用い|使|も[つち]|持[つち]|格納|引数)|であ[りる]$(?<!ものである)|から始ま|参照|初期|てもよ|でもよ|とする$"
)
_BOUND_WORD = "(?<=[A-Za-z0-9数])(?:以[上下]|未満|より(?:も)?[小大])"
_COUNTS = re.compile("(?:文字|個|桁|件|つ)")
_LETTER_CLASSES = {
    "英?小文字": "abz",
    "英?大文字": "ABZ",
    "英字|アルファベット": "abzAZ",
    "数字": "0123456789",
    "空白": " ",
}


def stated_rules(
    statement: str, scalars: Collection[str], arrays: Collection[str]
) -> list[StatedRule]:
    """Find the rules about these inputs. A string counts as an array."""
    # A space between two names or numbers is kept, so that they do not run together.
    words = re.sub(
        r"(?<![A-Za-z0-9])\s+|\s+(?![A-Za-z0-9])", "", folded(statement).replace("\n", "。")
    )
    for wording, plain in _PLAINER:
        words = re.sub(wording, plain, words)
    for size, array in _size_names(words, arrays):
        if size not in scalars:
            words = re.sub(f"{_START}{size}{_END}(?=[はがま以≦≧<>])", f"{array}の要素数", words)
    reader = _Reader(scalars, arrays)
    rules: list[StatedRule] = []
    before = ""
    for sentence in (whole[:600] for whole in words.split("。")):
        rules += [*reader.rules(sentence), *reader.unread(sentence, before)]
        before = sentence
    return rules


def _size_names(words: str, arrays: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield the letters that the prose gives to sizes: 要素数 n の配列 p."""
    for array in arrays:
        name = f"{_START}{re.escape(array)}{_END}"
        before = f"{_SIZE}が?([A-Za-z])(?:\\([^)]*\\))?の[^。,A-Za-z]{{0,12}}{name}"
        for match in re.finditer(f"{before}|{name}の{_SIZE}[をは]([A-Za-z])(?=と|で)", words):
            yield match[1] or match[2], array


class _Reader:
    def __init__(self, scalars: Collection[str], arrays: Collection[str]) -> None:
        self._scalars, self._arrays = tuple(scalars), tuple(arrays)
        names = "|".join(map(re.escape, sorted([*scalars, *arrays], key=len, reverse=True)))
        self._mention = f"{_START}(?:{names or '(?!)'}){_END}"
        self._name = name = f"{self._mention}(?![(\\[])"
        self._names = f"{name}(?:{_AND}{name})*"
        number = r"(?<![A-Za-z0-9_.])(?:[0-9A-F]+\(16\)|-?[0-9]{1,9}(?:,[0-9]{3})*(?:\.[0-9]+)?)"
        self._amount = f"(?:{name}(?:の{_SIZE}|の値)?(?:[-+][0-9]+)?|{number})"

    def rules(self, sentence: str) -> Iterator[StatedRule]:
        yield from self._bounds(sentence)
        yield from self._formulas(sentence)
        yield from self._letters(sentence)
        for match in re.finditer(
            "(?:高々|たかだか|最大で?)([1-9])桁|([1-9])桁(?:以[下内]|まで)", sentence
        ):
            names = self._mentioned(sentence, match) or self._scalars
            most = Amount(10 ** int(match[1] or match[2]) - 1)
            yield StatedRule(
                "most", tuple(one for one in names if one in self._scalars), False, most
            )
        first = f"(?:({self._mention})\\[[01]\\]|(?:先頭|最初)の(?:要素|値))は(?:必ず|常に)?(-?[0-9]+)(?=であ|とする)"
        for match in re.finditer(first, sentence):
            names = (match[1],) if match[1] else self._mentioned(sentence, match) or self._arrays
            yield StatedRule("first", names, False, Amount(int(match[2])))
        for match in re.finditer("(?<![A-Za-z0-9])([0-9])行,?([0-9])列(?=の)", sentence):
            if re.match(
                "の(?:[^,。]{0,6}型の)?(?:行列|二次元配列|配列|表)(?!を返)", sentence[match.end() :]
            ):
                names = self._subjects(sentence, match)[0] or self._arrays
                rows, columns = (Amount(int(number)) for number in match.groups())
                yield from (StatedRule(kind, names, True, rows) for kind in _BOUNDS)
                yield StatedRule("columns", names, False, columns)
        taken: set[int] = set()
        for kind, wording in _WORDINGS.items():
            for match in re.finditer(wording, sentence):
                is_permission = kind in _ABOUT_ALL
                if match.start() in taken or (
                    not is_permission and _IS_A_CASE.match(sentence, match.end())
                ):
                    continue
                taken.add(match.start())
                names = self._subjects(sentence, match)[0]
                if kind in ("same-size", "contained"):
                    names = tuple(dict.fromkeys(re.findall(self._name, sentence)))
                if kind == "contained" and len(names) < 2:
                    continue
                names = names or (() if is_permission else self._mentioned(sentence, match))
                if not names and (kind != "distinct" or self._arrays):
                    names = self._arrays + (self._scalars if kind == "negative" else ())
                yield StatedRule(kind, names)

    def unread(self, sentence: str, before: str) -> Iterator[StatedRule]:
        """Find clauses that demand something of an input, and from which no rule was read."""
        named = re.findall(self._mention, sentence)
        if _RULES_OUT.search(sentence) and not [*self.rules(sentence)]:
            yield StatedRule(
                "unread", (*(named or self._arrays + self._scalars),), letters=sentence
            )
            return
        if _DESCRIBES_THE_WORK.search(sentence):
            return
        if not named and re.search("どの.{1,6}も|各要素|成分", sentence):
            named = re.findall(self._mention, before)
        # These rules may be spread over several clauses.
        whole = [
            rule.kind for rule in self.rules(sentence) if rule.kind in ("contained", "letters")
        ]
        for clause in sentence.split(",") if named else ():
            read = [*whole, *(rule.kind for rule in self.rules(clause))]
            demand = _DEMANDS.search(clause) or re.search(
                f"{self._mention}.*は{self._amount}(?=であ[りる]$|とする|と等し)", clause
            )
            if not (demand or _ONLY_DESCRIBES.search(clause)):
                # Whatever else is said of an input may restrict it.
                demand = re.search(f"{self._name}{_PART}?に?は.*[るいくりず]$", clause)
            # Each word such as 以上 must have given a bound.
            is_partly_read = demand and len(re.findall(_BOUND_WORD, clause)) > sum(
                map(read.count, _BOUNDS)
            )
            is_a_size = re.search(f"は{self._name}の{_SIZE}であ", clause)
            if (
                demand
                and not (_IS_A_CASE.match(clause, demand.end()) or is_a_size)
                and (is_partly_read or not read)
            ):
                yield StatedRule("unread", (*dict.fromkeys(named),), letters=sentence)
                return

    def _bounds(self, sentence: str) -> Iterator[StatedRule]:
        amount, unit = self._amount, "(?:(?![以未])[一-鿿ァ-ー%]){0,3}|つ"
        wording = f"""(?x) (?P<counted>{_SIZE}[がは]?)? (?:
              (?P<low>{amount}) (?P<unit>{unit}) (?P<above>以上|より(?:も)?大き[いく])
                (?: (?:かつ|で|,)* (?P<top>{amount}) (?:{unit}) (?P<and_below>以下|未満|より小さ[いく]) )?
            | (?P<high>{amount}) (?P<high_unit>{unit}) (?P<below>以下|未満|を超え(?:ることは)?ない(?=$|もの)|より(?:も)?小さ[いく])
            | (?P<first>{amount}) (?:から|~|〜) (?P<last>{amount}) (?:まで)? (?=の|\\)?であ)
            | (?P<bits>0(?:か|又は|または|と|,)1) (?![0-9,])
            | (?P<zero>非負|負でない|負の(?:値|数)を含まな)
            | (?P<positive>正の(?=[整実数値])|正(?=であ)|(?<!の)自然数)
            | (?P<filled>空で(?:は)?な[いく]|(?:少なくとも[一1][つ個]|一つ以上)の?(?=要素|文字))
            | (?P<empty>空(?:の配列|の?文字列)?(?:で(?:あって)?も(?:よ|かま|構)|(?:の|である)(?:こと|場合)[がも]あ)) )"""
        for match in re.finditer(wording, sentence):
            if _IS_A_CASE.match(sentence, match.end()):
                continue
            names, is_size = self._subjects(sentence, match)
            own_unit = match["unit"] or match["high_unit"] or ""
            is_size |= bool(match["counted"] or match["filled"] or match["empty"])
            is_size |= bool(own_unit and re.match("あ[りる]|存在", sentence[match.end() :]))
            is_size |= bool(_COUNTS.fullmatch(own_unit))
            low, high = self._ends(match)
            is_sure = bool(names or match["empty"])
            names = names or self._mentioned(sentence, match)
            if not names and (is_sure or _IS_A_PREMISE.match(sentence, match.end())):
                names = self._arrays + self._scalars
            names = tuple(name for name in names if name in self._arrays or not is_size)
            for kind, end in zip(_BOUNDS, (low, high), strict=True):
                yield from [StatedRule(kind, names, is_size, end, "", is_sure)] if end else []

    def _ends(self, match: re.Match[str]) -> tuple[Amount | None, Amount | None]:
        low, high = None, Amount(1) if match["bits"] else None
        if any(match.group("bits", "zero", "empty", "positive", "filled")):
            low = Amount(is_excluded=any(match.group("positive", "filled")))
        if text := match["low"] or match["first"]:
            low = self._read_amount(text, match["above"] not in (None, "以上"))
        if text := match["top"] or match["high"] or match["last"]:
            word = match["below"] or match["and_below"]
            high = self._read_amount(text, bool(word) and word.startswith(("未満", "より")))
        return low, high

    def _formulas(self, sentence: str) -> Iterator[StatedRule]:
        """Read 1≦k≦n and first<last."""
        for chain in re.finditer(f"{self._amount}(?:[<≦≤>≧≥]{self._amount})+", sentence):
            if _IS_A_CASE.match(sentence, chain.end()):
                continue
            parts = re.split("([<≦≤>≧≥])", chain[0])
            for left, sign, right in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
                small, large = (left, right) if sign in "<≦≤" else (right, left)
                low, high = (self._read_amount(one, sign in "<>") for one in (small, large))
                if high.name and not (high.is_size and low.name):
                    least = low._replace(number=low.number - high.number)
                    yield StatedRule("least", (high.name,), high.is_size, least)
                elif low.name:
                    most = high._replace(number=high.number - low.number)
                    yield StatedRule("most", (low.name,), low.is_size, most)

    def _letters(self, sentence: str) -> Iterator[StatedRule]:
        """Read which characters a text may have: s は "0" と "1" だけから成る."""
        listed = "".join(re.findall('"(.)"', sentence))
        listed += "".join(
            letters for word, letters in _LETTER_CLASSES.items() if re.search(word, sentence)
        )
        if listed and re.search(
            "だけ|のみ|に限[らるり定]|いずれか(?:で|の文字|と[すし])|から[成な]|で構成|の(?:各?要素|各?文字)は",
            sentence,
        ):
            unnamed = self._arrays if re.search("文字列|配列|引数|入力", sentence) else ()
            yield StatedRule(
                "letters", (*re.findall(self._name, sentence),) or unnamed, letters=listed
            )

    def _read_amount(self, text: str, is_excluded: bool) -> Amount:
        if named := re.match(f"({self._name})(の{_SIZE})?(?:の値)?([-+][0-9]+)?", text):
            return Amount(int(named[3] or 0), named[1], bool(named[2]), is_excluded)
        digits = text.removesuffix("(16)").replace(",", "")
        number = float(digits) if "." in digits else int(digits, 16 if "(16)" in text else 10)
        return Amount(number, is_excluded=is_excluded)

    def _mentioned(self, sentence: str, match: re.Match[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(re.findall(self._mention, sentence[: match.start()])))

    def _subjects(self, sentence: str, match: re.Match[str]) -> tuple[tuple[str, ...], bool]:
        """Return the inputs that the matched words describe, and whether they describe a size."""
        before, after = sentence[: match.start()], sentence[match.end() :]
        if bracketed := re.search(f"({self._mention})(の{_SIZE})?\\($", before):
            return (bracketed[1],), bool(bracketed[2])
        noun = "(?:(?![はがをでに。]|以[上下])[^A-Za-z,。]|,(?=[^,。]*型の)){0,20}?"
        if modified := re.match(
            f"(?:た|ている|でいる)?{noun}({self._names})(?!の{_SIZE}?以)", after
        ):
            return tuple(re.findall(self._name, modified[1])), False
        is_counted = bool(match.groupdict().get("counted"))
        if is_counted and (owner := re.search(f"({self._names})の$", before)):
            return tuple(re.findall(self._name, owner[1])), True
        topics = [
            *re.finditer(
                f"(?:({self._names})(?:の中)?)?({_PART}|{_SIZE}|各?要素|値)?(?:に?は|(?<=どの要素)も|(?<=各要素)が|(?<=要素数)が)",
                before,
            )
        ]
        topic = topics[-1] if topics else None
        if topic and (
            topic[1] or (topic[2] and not before[: topic.start()].endswith(("戻り", "返却")))
        ):
            mentioned = [name for name in re.findall(self._name, before) if name in self._arrays]
            names = re.findall(self._name, topic[1] or "") or mentioned or self._arrays
            return tuple(names), bool(re.search(_SIZE, topic[2] or ""))
        if is_counted:
            return self._arrays, True
        if re.search("引数|受け取|入力", sentence):
            is_array = re.match("[^,。を]{0,16}(?:配列|文字列)", after)
            return self._arrays if is_array else self._scalars, False
        return (), False
