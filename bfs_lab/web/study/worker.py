"""The server's worker process. It reads one request per line, and writes one message per line."""

import sys
from contextlib import suppress

from .bridge import reply


def main() -> None:
    def send(message: str) -> None:
        print(message, flush=True)

    with suppress(KeyboardInterrupt, OSError):
        for request in sys.stdin:
            send(reply(request, send))


if __name__ == "__main__":
    main()
