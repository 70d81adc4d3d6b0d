"""From a take to a file: video, a loop, a still, one page of HTML, subtitles."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would be printed among the lines of --json
