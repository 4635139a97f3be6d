"""A file system in the sandbox's own memory, which holds the submission's files and no others.

The sandbox is given no folder of the host. So code that goes around this module finds nothing, and
whatever it does, it cannot store more than the limit on memory.
"""

import builtins
import errno
import io
import os
import stat
import sys
from collections.abc import Callable, Iterator
from typing import Any

MOST_BYTES_WRITTEN, MOST_NEW_FILES = 64 << 20, 1000
_FIRST_DESCRIPTOR = 100  # the numbers below it stay with the standard streams
_MODES = {
    "r": 0,
    "w": os.O_CREAT | os.O_TRUNC,
    "x": os.O_CREAT | os.O_EXCL,
    "a": os.O_CREAT | os.O_APPEND,
}
_ACCESS = os.O_RDONLY | os.O_WRONLY | os.O_RDWR


def _error(number: int, path: object = None) -> OSError:
    return OSError(number, os.strerror(number), *([] if path is None else [os.fspath(path)]))  # type: ignore[call-overload]


def _status(content: io.BytesIO | None) -> os.stat_result:
    mode = stat.S_IFDIR | 0o755 if content is None else stat.S_IFREG | 0o644
    size = 0 if content is None else content.seek(0, os.SEEK_END)
    return os.stat_result((mode, id(content), 0, 1, 0, 0, size, 0, 0, 0))


class MemoryFiles:
    """Each public method after `install` replaces the function of the same name in `os`."""

    def __init__(self, current_folder: str) -> None:
        self._entries: dict[str, io.BytesIO | None] = dict.fromkeys(("/", "/tmp"))  # None: a folder
        self._current_folder = current_folder
        self._most_entries = MOST_NEW_FILES
        self._bytes_left = MOST_BYTES_WRITTEN
        self._open_files: dict[int, _OpenFile] = {}
        self._next_descriptor = _FIRST_DESCRIPTOR

    def hold(self, files: dict[str, bytes]) -> None:
        for path, content in files.items():
            self._entries[path] = io.BytesIO(content)
            while (path := os.path.dirname(path)) not in self._entries:
                self._entries[path] = None
        self._most_entries = len(self._entries) + MOST_NEW_FILES

    def install(self) -> None:
        by_path = "open stat mkdir rmdir remove rename listdir scandir getcwd chdir access truncate"
        functions = {name: getattr(self, name) for name in by_path.split()}
        functions |= {"lstat": self.stat, "unlink": self.remove, "replace": self.rename}
        functions |= dict.fromkeys(("utime", "chmod"), self._change_nothing)
        by_descriptor: dict[str, Callable[..., object]] = {
            "read": _OpenFile.read,
            "write": _OpenFile.write,
            "lseek": _OpenFile.seek,
            "ftruncate": _OpenFile.truncate,
            "fsync": _OpenFile.flush,
            "fstat": lambda file: _status(file.content),
            "close": _OpenFile.close,
        }
        for name, method in by_descriptor.items():
            functions[name] = self._for_descriptor(method, getattr(os, name))
        for module in (os, sys.modules["posix"]):  # importing uses posix
            vars(module).update(functions)
        self._open_standard_stream = io.FileIO
        for module in (builtins, io, sys.modules["_io"]):
            vars(module)["open"] = self._open_stream
        vars(sys.modules["tokenize"])["_builtin_open"] = self._open_stream
        vars(sys.modules["shutil"])["_rmtree_impl"] = sys.modules["shutil"]._rmtree_unsafe

    def _for_descriptor(self, method: Any, original: Any) -> Callable[..., object]:
        def call(descriptor: int, *arguments: object) -> object:
            if file := self._open_files.get(descriptor):
                return method(file, *arguments)
            return original(descriptor, *arguments)

        return call

    def _absolute(self, path: Any) -> str:
        return os.path.normpath(os.path.join(self._current_folder, os.fsdecode(path)))

    def _existing(self, path: Any, is_folder: bool | None = None) -> str:
        if (absolute := self._absolute(path)) not in self._entries or path == "":
            raise _error(errno.ENOENT, path)
        if is_folder is not None and is_folder != (self._entries[absolute] is None):
            raise _error(errno.ENOTDIR if is_folder else errno.EISDIR, path)
        return absolute

    def _create(self, path: Any, content: io.BytesIO | None) -> None:
        if (absolute := self._absolute(path)) in self._entries:
            raise _error(errno.EEXIST, path)
        if self._entries.get(os.path.dirname(absolute), "missing") is not None:
            raise _error(errno.ENOENT, path)
        if len(self._entries) >= self._most_entries:
            raise _error(errno.ENOSPC, path)
        self._entries[absolute] = content

    def _change_nothing(self, path: Any, *_: object, **__: object) -> None:
        self._existing(path)

    def _open_stream(
        self,
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        closefd: bool = True,
        opener: Any = None,
    ) -> Any:
        kind = mode.strip("bt+")
        if kind not in _MODES:
            raise ValueError(f"invalid mode: {mode!r}")
        access = os.O_RDWR if "+" in mode else os.O_RDONLY if kind == "r" else os.O_WRONLY
        is_open = isinstance(file, int)
        descriptor = file if is_open else (opener or self.open)(file, _MODES[kind] | access)
        raw: Any = self._open_files.get(descriptor)
        raw = raw or self._open_standard_stream(descriptor, kind, closefd=False)
        raw.name = file if is_open else os.fspath(file)
        if buffering == 0:
            return raw
        buffer: Any = io.BufferedReader if kind == "r" else io.BufferedWriter
        stream = (io.BufferedRandom if "+" in mode else buffer)(raw)
        if "b" not in mode:
            encoding = "utf-8" if encoding in (None, "locale") else encoding
            stream = io.TextIOWrapper(stream, encoding, errors, newline, buffering == 1)
            stream.mode = mode  # type: ignore[misc]
        return stream

    def reserve(self, size: int) -> None:
        if size > self._bytes_left:
            raise _error(errno.ENOSPC)
        self._bytes_left -= max(0, size)

    def open(self, path: Any, flags: int, mode: int = 0, **_: object) -> int:
        content: io.BytesIO | None = io.BytesIO()
        if path != os.devnull:
            if flags & os.O_CREAT and (flags & os.O_EXCL or not self.access(path)):
                self._create(path, content)
            content = self._entries[self._existing(path, is_folder=False)]
        assert content is not None
        if flags & os.O_TRUNC:
            content.truncate(0)
        descriptor = self._next_descriptor = self._next_descriptor + 1
        self._open_files[descriptor] = _OpenFile(self, content, flags, descriptor)
        return descriptor

    def forget(self, descriptor: int) -> None:
        self._open_files.pop(descriptor, None)

    def stat(self, path: Any, **_: object) -> os.stat_result:
        if isinstance(path, int):
            return os.fstat(path)
        return _status(self._entries[self._existing(path)])

    def access(self, path: Any, mode: int = 0, **_: object) -> bool:
        return self._absolute(path) in self._entries

    def truncate(self, path: Any, length: int) -> None:
        with self._open_stream(path, "r+b", 0) as file:
            file.truncate(length)

    def mkdir(self, path: Any, mode: int = 0, **_: object) -> None:
        self._create(path, None)

    def rmdir(self, path: Any, **_: object) -> None:
        if self.listdir(path):
            raise _error(errno.ENOTEMPTY, path)
        del self._entries[self._absolute(path)]

    def remove(self, path: Any, **_: object) -> None:
        del self._entries[self._existing(path, is_folder=False)]

    def rename(self, source: Any, target: Any, **_: object) -> None:
        old, new = self._existing(source), self._absolute(target)
        self._existing(os.path.dirname(new), is_folder=True)
        for path in [path for path in self._entries if f"{path}/".startswith(f"{old}/")]:
            self._entries[new + path.removeprefix(old)] = self._entries.pop(path)

    def listdir(self, path: Any = ".") -> list[str]:
        folder = self._existing(path, is_folder=True)
        parts = map(os.path.split, self._entries)
        return sorted(name for parent, name in parts if parent == folder and name)

    def scandir(self, path: Any = ".") -> "_Scan":
        return _Scan(iter([_Entry(path, name) for name in self.listdir(path)]))

    def getcwd(self) -> str:
        return self._current_folder

    def chdir(self, path: Any) -> None:
        self._current_folder = self._existing(path, is_folder=True)


class _OpenFile(io.RawIOBase):
    def __init__(
        self, files: MemoryFiles, content: io.BytesIO, flags: int, descriptor: int
    ) -> None:
        self._files, self.content, self._flags, self._descriptor = files, content, flags, descriptor
        self._position = self._size() if flags & os.O_APPEND else 0

    def _size(self) -> int:
        return self.content.seek(0, os.SEEK_END)

    def readable(self) -> bool:
        return self._flags & _ACCESS != os.O_WRONLY

    def writable(self) -> bool:
        return self._flags & _ACCESS != os.O_RDONLY

    def seekable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def readinto(self, buffer: Any) -> int:
        self.content.seek(min(self._position, self._size()))
        count = self.content.readinto(buffer)
        self._position += count
        return count

    def write(self, data: Any) -> int:
        start = self._size() if self._flags & os.O_APPEND else self._position
        end = start + memoryview(data).nbytes
        self.truncate(max(end, self._size()))
        self.content.seek(start)
        self._position = end
        return self.content.write(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = offset + (0, self._position, self._size())[whence]
        if position < 0:
            raise _error(errno.EINVAL)
        self._position = position
        return position

    def truncate(self, size: int | None = None) -> int:
        if not self.writable():
            raise _error(errno.EBADF)
        size = self._position if size is None else size
        growth = size - self._size()
        self._files.reserve(growth)
        self.content.write(bytes(max(0, growth)))
        return self.content.truncate(size)

    def close(self) -> None:
        self._files.forget(self._descriptor)
        super().close()


class _Entry:
    """What os.scandir yields."""

    def __init__(self, folder: Any, name: str) -> None:
        self.name, self.path = name, os.path.join(folder, name)

    def __fspath__(self) -> Any:
        return self.path

    def stat(self, **_: object) -> os.stat_result:
        return os.stat(self.path)

    def is_dir(self, **_: object) -> bool:
        return os.path.isdir(self.path)

    def is_file(self, **_: object) -> bool:
        return os.path.isfile(self.path)

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink


class _Scan:
    """What os.scandir returns: an iterator that `with` accepts."""

    def __init__(self, entries: Iterator[_Entry]) -> None:
        self._entries = entries

    def __iter__(self) -> "_Scan":
        return self

    def __next__(self) -> _Entry:
        return next(self._entries)

    def close(self, *error: object) -> None:
        self._entries = iter(())

    __enter__, __exit__ = __iter__, close
