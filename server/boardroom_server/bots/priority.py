"""However many bots think, people's moves come first."""

import ctypes
import os
import subprocess
import sys


def give_way(niceness: int) -> None:
    """Lowers the priority of this process; on Linux, that of the calling thread and those that it starts."""
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)
