"""The live board in a notebook. It needs the extra: pip install genmodel[notebook]"""

from genmodel.notebook.board import Board

__all__ = ["Board"]
