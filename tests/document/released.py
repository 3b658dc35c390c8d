"""Links and browser storage written by version 1, with the w, b and point count that it displayed."""

import json
from pathlib import Path

VERSION_1 = json.loads(Path(__file__).with_name("version_1.json").read_text(encoding="utf-8"))
