"""Have the operating system hold this process to its limits."""

import sys


def set_limits(memory: int, file_size: int, cpu_seconds: int) -> None:
    """The parent keeps the time. `cpu_seconds` is in case the parent is killed."""
    if sys.platform == "win32":
        import ctypes
        import struct

        # A job holds this process and all that it starts. Only this process has its handle, so
        # however it ends, the job closes and takes the others along.
        limit_time, limit_memory, no_crash_dialog, kill_on_close = 0x2, 0x100, 0x400, 0x2000
        flags = limit_time | limit_memory | no_crash_dialog | kill_on_close
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, which is class 9. Its times are in 100 ns.
        basic = (cpu_seconds * 10**7, 0, flags, 0, 0, 0, 0, 0, 0)
        limits = struct.pack("qqINNINII6Q4N", *basic, *[0] * 6, min(memory, sys.maxsize), 0, 0, 0)
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        kernel.SetInformationJobObject(job, 9, limits, len(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
    else:
        import resource

        for kind, most in (
            (resource.RLIMIT_AS, memory),
            (resource.RLIMIT_FSIZE, file_size),
            (resource.RLIMIT_CPU, cpu_seconds),
            (resource.RLIMIT_CORE, 0),
        ):
            try:  # noqa: SIM105 (contextlib would add to every submission's start-up)
                resource.setrlimit(kind, (most, most))
            except (ValueError, OSError):
                pass  # macOS has no limit on memory, and a stricter limit may be in force
