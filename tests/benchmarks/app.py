"""Compare the one-file app with a page that only starts Pyodide: python -m tests.benchmarks.app"""

import json
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from bfs_lab import api
from bfs_lab.trace.assets import joined_script
from bfs_lab.web.study.pyodide import pyodide_files
from bfs_lab.web.study.site import packed, site

from ..browser import chromium
from .measure import finish, report

ROUNDS = 5
BARE_WORKER = """
onmessage = ({ data }) => $web_study_page_unpacking_js.startPyodide(data, {})
  .then((pyodide) => postMessage(pyodide.runPython("1 + 1")));"""
BARE_PAGE = """<body>%s<script>
const worker = new Worker("data:text/javascript," + encodeURIComponent(%s), { type: "module" });
worker.onmessage = () => (document.body.dataset.engine = "ready");
worker.postMessage(Object.fromEntries([...document.querySelectorAll("[data-name]")].map((s) => [s.dataset.name, s.text])));
</script>"""
STOPWATCH = """new MutationObserver(() => {
  if (document.body?.dataset.engine === "ready") window.ready ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-engine"] });"""
VERDICT = """async () => {
  const began = performance.now();
  document.getElementById("mark").click();
  while (!document.querySelector("[data-verdict]")) await new Promise((go) => setTimeout(go, 2));
  return (performance.now() - began) / 1000;
}"""
PAINTED = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"


def opened(playwright, file, screen=""):
    """Open the file in a new browser, so that no compiled code is cached, and time it."""
    page = playwright.chromium.launch(executable_path=chromium()).new_page()
    page.add_init_script(STOPWATCH)
    page.goto(f"{file.as_uri()}#/{screen}")
    page.wait_for_function("window.ready", polling=200)
    return page, page.evaluate("window.ready") / 1000


def one_round(playwright, bare, app):
    page, bare_seconds = opened(playwright, bare)
    page.context.browser.close()
    page, seconds = opened(playwright, app, "exam")
    page.fill("[data-label=エ] input", "goal_boardの要素数")
    verdict = page.evaluate(VERDICT)
    assert page.locator("[data-label=エ] [data-verdict=equivalent]").count() == 1
    painted = page.evaluate(PAINTED)
    page.context.browser.close()
    return painted, bare_seconds, seconds / bare_seconds, verdict


def course_verdicts(playwright, app):
    """Time the first verdict on each question, on a listed mistake in its first blank."""
    page, _ = opened(playwright, app)
    painted, times = page.evaluate(PAINTED), []
    assert page.locator("[data-question]").count() == len(api.course())
    for listed in api.course()[1:]:
        question = listed.description.question
        label = question.blanks[0]
        page.evaluate("id => location.hash = '#/q/' + id", listed.id)
        page.wait_for_selector(f"h1:has-text('{question.heading.title.ja}')")
        page.fill(f"[data-label={label}] input", next(iter(question.notes[label].mistakes)))
        times.append(page.evaluate(VERDICT))
        assert page.locator("[data-verdict=wrong]").count() > 0
    return painted, times


if __name__ == "__main__":
    files = pyodide_files(None, print)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        bare, app = Path(name, "bare.html"), Path(name, "app.html")
        app.write_text(site(files), "utf-8")
        worker = json.dumps(joined_script("web/study/page/unpacking.js") + BARE_WORKER)
        bare.write_text(BARE_PAGE % ("".join(map(packed, files, files.values())), worker), "utf-8")
        rounds = [one_round(playwright, bare, app) for _ in range(ROUNDS)]
        listed, times = course_verdicts(playwright, app)
        report("the file, MB", app.stat().st_size / 1e6, at_most=10)
    painted, bare_seconds, ratio, verdict = map(median, zip(*rounds, strict=True))
    report("the list is on the screen, s", listed, at_most=0.5)
    report("the exam's statement is on the screen, s", painted, at_most=0.5)
    report(f"ready, times a bare Pyodide's {bare_seconds:.1f} s", ratio, at_most=1.3)
    report("the first verdict, on an equivalent answer, s", verdict, at_most=0.5)
    report(f"another question's (longest {max(times):.1f}), median s", median(times), at_most=3)
    finish()
