import os
import sys

if __name__ == "__main__":
    # `python -m` puts the current folder first, and a student's queue.py may lie there.
    sys.path[:] = [folder for folder in sys.path if folder not in ("", os.getcwd())]  # noqa: PTH109
    sys.path.append(__file__.rpartition("bfs_lab")[0])  # for the three translations

try:
    from .cli.main import main
except KeyboardInterrupt:
    sys.exit(130)

if __name__ == "__main__":
    sys.exit(main())
