"""Make a take into a file: a video, a looping GIF, a still, one page of HTML, subtitles or a transcript.

`exporters.py` has the table of them. For the first three, a browser lays out each frame and draws each sprite, which is
a picture that frames reuse, only once (`filmed_page.py`, read by `film_reader.py`). Python puts the sprites together
(`compositor.py`) and feeds ffmpeg (`encoder.py`).
"""
