"""Set up what an export with frames needs: the libraries, a browser, and a page that shows the take."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from stage_server.export.browser import open_browser
from stage_server.export.exporters import ExportJob
from stage_server.export.filmed_page import open_filmed_page
from stage_server.export.libraries import install_missing_libraries, load_libraries
from stage_server.export.page import film_page
from stage_server.export.progress import FramesDrawn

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
    html = film_page(job.footage)
    with open_browser(job.reporter, job.launch) as browser, open_filmed_page(browser, html, job.size.stage) as page:
        load_libraries(job.reporter)  # while the page loads. They may only just have been installed.
        from stage_server.export.compositor import opencv_on_one_thread
        from stage_server.export.film_reader import FilmReader
        from stage_server.export.film_writer import FilmWriter

        with opencv_on_one_thread():
            yield FilmWriter(job.footage, FilmReader(page), job.size, job.draft, job.reporter)
        broken = dict.fromkeys(job.footage.art_set.files[name] for name in page.undrawable())
    job.reporter.warn(f"{path} is not a picture that can be drawn, so a plain one stands in." for path in broken)
