"""Run long work in a thread, so that a page can show its progress and stop it."""

import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ...api.report import Progress, Watch
from ...text.errors import UserError
from ...text.language import Text

_STOPPED = Text("中止しました。", "Stopped.")
_OUR_FAULT = Text(
    "bfs-lab の内部でエラーが起きました。入力のせいではありません（{}）。",
    "bfs-lab had an internal error. Your input did not cause it ({}).",
)


@dataclass
class Job:
    subject: str  # The address of the page that it belongs to, which also shows its error.
    typed: Mapping[str, str]  # The form that started it, to show again after an error.
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    progress: Progress = field(default_factory=lambda: Progress(Text("準備中", "preparing")))
    error: UserError | None = None
    then: str | None = None  # The address to go to after it has succeeded, if it is another.
    stop: threading.Event = field(default_factory=threading.Event)
    done: threading.Event = field(default_factory=threading.Event)

    def _watch(self, progress: Progress) -> None:
        self.progress = progress
        if self.stop.is_set():
            raise KeyboardInterrupt

    def run(self, work: Callable[[Watch], str | None]) -> None:
        try:
            self.then = work(self._watch)
        except KeyboardInterrupt:
            self.error = UserError(_STOPPED)
        except UserError as error:
            self.error = error
        except Exception as error:
            self.error = UserError(_OUR_FAULT.fill(repr(error)[:200]))
        finally:
            self.done.set()


class Jobs:
    def __init__(self) -> None:
        self.by_key: dict[str, Job] = {}

    def start(
        self, subject: str, typed: Mapping[str, str], work: Callable[[Watch], str | None]
    ) -> Job:
        job = Job(subject, typed)
        self.by_key[job.key] = job
        threading.Thread(target=job.run, args=[work]).start()
        return job

    def running(self, subject: str) -> Job | None:
        jobs = [*self.by_key.values()]
        return next((job for job in jobs if job.subject == subject and not job.done.is_set()), None)

    def stop_all(self) -> None:
        """Stop every job, and wait until each has saved what it has."""
        for job in [*self.by_key.values()]:
            job.stop.set()
            job.done.wait()
