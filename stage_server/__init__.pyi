"""The public Python API. Type checkers read this, and `lazy_loader` imports each name when it is first used."""

from .analysis.report import Report as Report
from .app.cut_takes import CutResult as CutResult
from .app.cut_takes import cut_takes as cut_takes
from .app.export_take import ExportResult as ExportResult
from .app.export_take import export_take as export_take
from .app.load_play import load_play as load_play
from .app.read_take import read_take as read_take
from .app.read_take import report_take as report_take
from .app.run_take import run_take as run_take
from .app.take_progress import EventLogged as EventLogged
from .app.take_progress import TakeStarted as TakeStarted
from .editing.pieces import Card as Card
from .editing.pieces import Credits as Credits
from .editing.pieces import Excerpt as Excerpt
from .editing.pieces import Pause as Pause
from .editing.pieces import Shot as Shot
from .editing.pieces import Title as Title
from .editing.pieces import View as View
from .errors import InputError as InputError
from .errors import TheaterError as TheaterError
from .export.progress import FramesDrawn as FramesDrawn
from .log.take import Take as Take
from .play.folder import PlayFolder as PlayFolder
from .progress import Progress as Progress
from .progress import Remark as Remark
from .take.result import TakeResult as TakeResult
