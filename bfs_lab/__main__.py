"""Run the bfs-lab command as `python -m bfs_lab`."""

import gc
import os
import sys

if __name__ == "__main__":
    # `python -m` searches the current folder first, where a student's queue.py could be run.
    sys.path[:] = [folder for folder in sys.path if folder not in ("", os.getcwd())]  # noqa: PTH109
    sys.path.append(__file__.rpartition("bfs_lab")[0])  # to find the literal packages
    gc.set_threshold(20_000)  # Loading makes many objects and no garbage.

try:
    from .cli.main import main
except KeyboardInterrupt:
    sys.exit(130)

if __name__ == "__main__":
    sys.exit(main())
