"""Subset STIX Two Math to the glyphs that the formulas use. Needs fonttools, brotli and the full font:

npm pack @fontsource/stix-two-math && tar xf *.tgz
python -m scripts.subset_maths_font package/files/stix-two-math-latin-400-normal.woff2
"""

import sys
from pathlib import Path

from fontTools import subset

OUTPUT_PATH = Path(__file__).parents[1] / "genmodel" / "frontend" / "board" / "fonts" / "maths.woff2"
UPRIGHT_RANGES = (
    "20-7E,B1,B7,D7,394,3A3,3A6,3BB,3BC,3C0,3C3,2013,2061-2063,2212,221A,221E,222B,2248,2264,2265,22C5,22EF"
)
SUPERSCRIPT_RANGES = "B2,B3,B9,2070,2074-2079,207B"
ITALIC_RANGES = "210E,1D434-1D467,1D6F4,1D703,1D706,1D707,1D70B,1D70E"

subset.main(
    [
        sys.argv[1],
        f"--unicodes={UPRIGHT_RANGES},{SUPERSCRIPT_RANGES},{ITALIC_RANGES}",
        "--layout-features=kern,ssty",
        "--no-hinting",
        "--flavor=woff2",
        f"--output-file={OUTPUT_PATH}",
    ]
)
