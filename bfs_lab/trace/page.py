"""Write a trace as one self-contained HTML page."""

from html import escape
from string import Template

from ..text.language import Text
from ..text.safe import printable
from .assets import asset, joined_script, script_json
from .player_data import player_data
from .steps import NO_NOTE, Trace


def trace_page(trace: Trace, lang: str, advice: Text = NO_NOTE) -> str:
    """Return the HTML. `advice` explains how to see more of a trace that was cut."""
    return Template(asset("trace/player/page.html")).substitute(
        lang=lang,
        title=escape(printable(trace.title.say(lang))),
        style=asset("trace/player/base.css") + asset("trace/player/page.css"),
        script=joined_script("trace/player/page.js"),
        data=script_json(player_data(trace, lang, advice)),
    )
