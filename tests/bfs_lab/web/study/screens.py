"""Drive the study app in a browser."""

import json
from base64 import urlsafe_b64encode

UNLABELLED = """[...document.querySelectorAll("input, textarea, select, button, a")].filter((e) =>
  e.checkVisibility() && !(e.labels?.length || e.ariaLabel || e.matches("a, button") && e.innerText)).length"""
EVENTS = """Object.keys(localStorage).filter((key) => key.startsWith("bfs-lab:2:"))
  .map((key) => JSON.parse(localStorage[key])).sort((a, b) => a.at - b.at)"""
ENDLESS = "整数型: i ← 0\nwhile (true)\n  i ← 1 － i\nendwhile"


def wait_until_ready(page):
    page.evaluate("new Promise((done) => setTimeout(done, 20))")
    page.wait_for_selector("body[data-engine=ready]:not(:has([aria-busy]))", state="attached")
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert page.evaluate(UNLABELLED) == 0
    return page


def press(page, selector):
    page.click(selector)
    return wait_until_ready(page)


def visit(page, screen):
    page.evaluate("screen => location.hash = '#/' + screen", screen)
    return wait_until_ready(page)


def link(screen, value):
    return f"{screen}?1.{urlsafe_b64encode(json.dumps(value).encode()).decode()}"


def paste(page, text, **fields):
    """Open a new question of the user's own."""
    visit(page, link("any", {"text": text, **fields}))
    return press(page, "#notice button")


def verdict(page, label):
    return page.get_attribute(f"[data-label={label}] [data-verdict]", "data-verdict")


def answer(page, label, text):
    page.fill(f"[data-label={label}] input", text)
    page.keyboard.press("Enter")
    return verdict(wait_until_ready(page), label)


def events(page, kind):
    return [event for event in page.evaluate(EVENTS) if event["type"] == kind]


def days_later(page, days):
    page.evaluate("days => { const now = Date.now; Date.now = () => now() + days * 864e5 }", days)
    return visit(visit(page, "data"), "")


def is_on_screen(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["y"] >= -1 and box["y"] + box["height"] <= page.viewport_size["height"] + 1
