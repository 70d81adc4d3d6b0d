"""From a take to a file: video, a loop, a still, one page of HTML, subtitles."""
