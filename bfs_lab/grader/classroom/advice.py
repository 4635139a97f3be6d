"""Keep a question for the teacher apart from the advice on answering it in a sheet."""

from ...text.language import Text, sentences


class Advised(Text):
    """Reads as the question and then the advice. A page, which has buttons, shows only `question`."""

    question: Text


def with_advice(question: Text, advice: Text) -> Text:
    whole = Advised(*sentences(question, advice))
    whole.question = question
    return whole


def without_advice(text: Text) -> Text:
    return text.question if isinstance(text, Advised) else text
