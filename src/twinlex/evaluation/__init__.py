"""How good a model is: translation, word similarity, and the study's tasks for people."""

from twinlex.evaluation.ratings import RatedTables
from twinlex.evaluation.sheets import score_sheets, write_sheet
from twinlex.evaluation.summary import Evaluation, evaluate
from twinlex.evaluation.tasks import Design, draw_tasks

__all__ = ["Design", "Evaluation", "RatedTables", "draw_tasks", "evaluate", "score_sheets", "write_sheet"]
