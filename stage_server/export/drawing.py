"""Set up what an export with frames needs: the libraries, a browser, and a tab that shows the take."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from stage_server.export.browser import open_browser
from stage_server.export.exporters import ExportJob
from stage_server.export.libraries import install_missing_libraries, load_libraries
from stage_server.export.progress import FramesDrawn
from stage_server.progress import Reporter

if TYPE_CHECKING:
    from stage_server.export.film_writer import FilmWriter


@contextmanager
def open_film_writer(job: ExportJob) -> Iterator["FilmWriter"]:
    """Load the libraries, start a browser, and yield a `FilmWriter` that can write the job's video, GIF or still.

    After the block, warn of each picture that the browser could not draw.
    """
    assert job.size
    job.reporter(FramesDrawn(0, 0))
    install_missing_libraries(job.reporter)
    with open_browser(job.reporter, meanwhile=lambda: _load_code(job.reporter)) as browser:
        from stage_server.export.compositor import opencv_on_one_thread
        from stage_server.export.film_tab import open_film_tab
        from stage_server.export.film_writer import FilmWriter

        with opencv_on_one_thread(), open_film_tab(browser, job.footage, job.size.stage) as film_tab:
            yield FilmWriter(job.footage, film_tab, job.size, job.draft, job.reporter)
            broken = dict.fromkeys(job.footage.art_set.files[name] for name in film_tab.undrawable())
    job.reporter.warn(f"{path} is not a picture that can be drawn, so a plain one stands in." for path in broken)


def _load_code(reporter: Reporter) -> None:
    """Import the libraries for filming, which may only just have been installed, and then the modules that use them."""
    load_libraries(reporter)
    import_module("stage_server.export.film_writer")
