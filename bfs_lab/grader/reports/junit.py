"""Write a class's marks as JUnit XML, with one test suite for each student."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...text.safe import printable
from ..classroom.marking import ClassMarks
from .feedback import details_text, distinct_names, partial_note, teachers_note


def junit_report(marks: ClassMarks, lang: str) -> str:
    """Return the XML. Every time is 0, so that the same input always gives the same file."""
    results, unreached = marks.results, marks.unreached
    root = Element("testsuites")
    if unreached:
        root.set("name", partial_note(len(unreached)).say(lang))
    for result, name in zip(results, distinct_names(results), strict=True):
        kinds = Counter[str]()
        suite = SubElement(root, "testsuite", name=name, tests=str(len(result.checks)), time="0")
        notes = [("review", reason) for reason in result.questions]
        if result.override:
            notes.append(("override", teachers_note(result)))
        if notes:
            properties = SubElement(suite, "properties")
            for subject, note in notes:
                SubElement(properties, "property", name=subject, value=printable(note.say(lang)))
        for outcome in result.checks:
            case = SubElement(suite, "testcase", name=outcome.check.name, classname=name, time="0")
            if outcome.status != "passed":
                loses_marks = outcome.status == "failed" and outcome.check.weight
                is_error = result.message and result.is_graded
                kind = "error" if is_error else "failure" if loses_marks else "skipped"
                text = result.message.say(lang) if result.message else details_text(outcome, lang)
                SubElement(case, kind, message=outcome.check.title.say(lang)).text = printable(text)
                kinds[kind] += 1
        suite.attrib.update(
            failures=str(kinds["failure"]),
            errors=str(kinds["error"]),
            skipped=str(kinds["skipped"]),
        )
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "unicode") + "\n"
