import os
import shutil


def chromium():
    """The browser named by BFS_LAB_BROWSER or found on PATH, or None."""
    names = [os.environ.get("BFS_LAB_BROWSER"), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, filter(None, names))), None)
