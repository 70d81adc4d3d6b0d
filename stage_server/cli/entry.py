"""Start the `theater` program. It imports next to nothing until Ctrl-C can no longer cause a traceback."""

import os
import signal


def start() -> None:
    """Run the command line. Before a command begins, and after it ends, Ctrl-C exits at once with status 130."""
    signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])  # `scripts/theater` holds it back while Python starts

    from stage_server.cli.main import main

    main()
