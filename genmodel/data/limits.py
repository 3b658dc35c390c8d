"""Size limits on user input."""

from genmodel.errors import InputError

MAX_FILE_MB = 25
MAX_FILE_BYTES = MAX_FILE_MB * 2**20
MAX_DECOMPRESSED_MB = 200
MAX_COLUMNS = 1000
MAX_CELLS = 30_000_000
MAX_RAGGED_ROWS = 200_000
MAX_CLASSES = 100
MAX_COVARIANCE_CELLS = 10_000_000  # classes × features²
MAX_BOARD_POINTS = 5000  # a larger table is subsampled
MAX_DRAWN_POINTS = 8000  # above MAX_BOARD_POINTS, so that points can be added to any table
MAX_BOARD_CLASSES = 6
MAX_NAME_LENGTH = 200
MAX_SKIPPED_LISTED = 10_000
MAX_SKIPPED_SHOWN = 500  # on a page, or stored in a document
MAX_DOCUMENT_BYTES = 1_000_000
MAX_QR_LENGTH = 2900
MAX_LINK_LENGTH = 300_000
MAX_QUESTION_LENGTH = 600
MAX_STUDENT_NAME_LENGTH = 60
COMPRESSED_SUFFIXES = (".zip", ".gz", ".tgz", ".parquet", ".ods")
COMPRESSION_RATIO = 5  # typical of a numeric table


def create_file_size_error() -> InputError:
    return InputError("The file is larger than {limit} MB. Keep fewer rows or columns.", limit=MAX_FILE_MB)


def estimate_unpacked_size(name: str, size: int) -> int:
    """Return the size as text of a file of `size` bytes, for a memory reservation made before it is read."""
    return min(COMPRESSION_RATIO * size, MAX_FILE_BYTES) if name.lower().endswith(COMPRESSED_SUFFIXES) else size
