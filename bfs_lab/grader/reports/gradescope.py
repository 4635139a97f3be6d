"""Write one student's result as the results.json that Gradescope reads."""

import json

from ...text.language import Text
from ..marks.model import Result
from .feedback import credit_note, details_text, headline, withheld_notice


def gradescope_report(result: Result, lang: str) -> str:
    if result.withheld:  # There is no score at all, so that nobody mistakes it for a 0.
        notice = {"output": withheld_notice(result).say(lang), "output_format": "text"}
        return json.dumps(notice, indent=2) + "\n"
    tests = [
        {
            "name": outcome.check.title.say(lang),
            "score": outcome.score,
            "max_score": outcome.check.weight,
            "status": "passed" if outcome.status == "passed" else "failed",
            "output": details_text(outcome, lang),
            "output_format": "text",
            "visibility": "visible",
        }
        for outcome in result.checks
    ]
    if result.credit:
        name = Text("1 か所の誤りへの加点", "credit for a single slip").say(lang)
        tests.append(
            {
                "name": name,
                "score": result.credit,
                "max_score": 0,
                "output": credit_note(result).say(lang),
                "visibility": "visible",
            }
        )
    summary = {"output": headline(result, lang), "output_format": "text"}
    review = {"extra_data": {"review": [reason.say(lang) for reason in result.review]}}
    report = {"score": result.marks()[0], **summary, "tests": tests}
    return json.dumps(report | review, indent=2) + "\n"
