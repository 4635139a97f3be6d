"""A process that runs the sandbox for the grader, with one interpreter at a time.

Each message is a line of JSON. The first names the machine code. A later one holds requests, and
also a job if a conversation begins. An empty one ends the conversation, and gets no answer.
"""

import json
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from wasmtime import WasmtimeError

from .conversation import Conversation
from .engines import WASM_STACK_BYTES
from .limits import MEGABYTE, STOPS, Limits, Meter
from .stops import StoppedError
from .wasm import Image, WasmInterpreter

_TICK_SECONDS = 1


class Worker:
    def __init__(self) -> None:
        self.interpreter: WasmInterpreter | None = None

    def answer(self, message: dict[str, Any]) -> object:
        if not message:
            self._close()
            return None
        if "machine_code" in message:
            with suppress(WasmtimeError):
                self._image = Image(Path(message["machine_code"]))
                return {"is_loaded": True}
            return {"is_loaded": False}
        if "job" in message:
            self._meter = Meter(**message["meter"])
            self._begin(message["job"], Limits(**message["limits"]), message["reuses"])
        replies = self._conversation.ask_all(message["requests"])
        if replies[-1].kind in STOPS:
            self._close()
        return {"replies": replies, "meter": vars(self._meter)}

    def _begin(self, job: dict[str, Any], limits: Limits, reuses: bool) -> None:
        if reuses and self.interpreter:
            with suppress(StoppedError):  # The trial before this one may have broken it.
                self._conversation = Conversation(self.interpreter, job, limits, self._meter)
                return
        self._close()
        self.interpreter = WasmInterpreter(self._image, limits.memory_mb * MEGABYTE)
        self._conversation = Conversation(self.interpreter, job, limits, self._meter)

    def _close(self) -> None:
        if self.interpreter:
            self.interpreter.close()
        self.interpreter = None


def serve() -> None:
    """Answer in a thread with a large stack. This thread watches the real clock."""
    worker, parent = Worker(), os.getppid()

    def answer_each_line() -> None:
        try:
            for line in sys.stdin:
                if answer := worker.answer(json.loads(line)):
                    print(json.dumps(answer), flush=True)
        except Exception as error:
            _fail(f"{type(error).__name__}: {str(error)[-300:]}")

    threading.stack_size(WASM_STACK_BYTES + (8 << 20))
    answering = threading.Thread(target=answer_each_line, daemon=True)
    answering.start()
    while answering.is_alive() and os.getppid() == parent:
        answering.join(_TICK_SECONDS)
        if (interpreter := worker.interpreter) and interpreter.is_overdue(_TICK_SECONDS):
            _fail("a call took far more real time than its fuel")
    os._exit(0)  # An ordinary exit would free what a running call still uses.


def _fail(cause: str) -> None:
    try:
        print(json.dumps({"error": cause}), flush=True)
    finally:
        os._exit(1)
