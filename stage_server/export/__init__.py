"""Make a take into a file: a video, a loop, a still, one page of HTML, subtitles or a transcript.

`exporters.py` has the table of them. For the first three, a browser lays out each frame and draws each sprite once
(`film_tab.py`), and Python puts the sprites together (`compositor.py`) and feeds ffmpeg (`encoder.py`).
"""
