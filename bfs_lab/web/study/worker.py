"""The process that does `serve`'s work: a request on each line in, and its messages out."""

import sys
from contextlib import suppress

from .bridge import reply


def main() -> None:
    def tell(message: str) -> None:
        print(message, flush=True)

    with suppress(KeyboardInterrupt, OSError):
        for request in sys.stdin:
            tell(reply(request, tell))


if __name__ == "__main__":
    main()
