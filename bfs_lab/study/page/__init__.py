"""A trace as one self-contained HTML page."""

from html import escape
from string import Template

from ...text.language import Text
from ...text.safe import printable
from ..trace import NO_NOTE, Trace
from .assets import asset, joined_script, script_json
from .data import player_data


def trace_page(trace: Trace, lang: str, advice: Text = NO_NOTE) -> str:
    """`advice` says how to see more of a trace that was cut."""
    return Template(asset("study/page/page.html")).substitute(
        lang=lang,
        title=escape(printable(trace.title.say(lang))),
        style=asset("study/page/base.css") + asset("study/page/page.css"),
        script=joined_script("study/page/page.js"),
        data=script_json(player_data(trace, lang, advice)),
    )
