"""The `bezzel` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command with this process's arguments, and returns its exit code."""
    # Undo what Python did to these at its start, unless Ctrl-C was already ignored then.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    return _native.command(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
