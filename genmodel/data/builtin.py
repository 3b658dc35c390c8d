"""The bundled data sets. `tables/CREDITS.md` lists their sources and licences."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from genmodel.data.dataset import Dataset
from genmodel.data.holdout import ByShare, ByThreshold, sample_stratified_holdout
from genmodel.i18n import translatable
from genmodel.numerics.arrays import Floats, Indices

TABLES_DIRECTORY = Path(__file__).with_name("tables")
DIGITS_CREDIT = translatable(
    "Handwritten digits by E. Alpaydin and C. Kaynak (UCI), as scikit-learn ships them, made black and white."
)


@dataclass(frozen=True)
class BuiltinTable:
    """A bundled CSV file. It is well-formed and its last column is the label, so it is parsed without inference."""

    id: str
    title: str
    credit: str
    holdout: ByShare | ByThreshold = ByShare(0.3)  # noqa: RUF009  (it is frozen)

    @property
    def path(self) -> Path:
        return TABLES_DIRECTORY / f"{self.id}.csv"

    def load_dataset(self, features: tuple[str, ...], classes: tuple[str, ...]) -> Dataset:
        """Load the columns `features` for the rows of `classes`. The split is made before the rows are filtered."""
        columns = _read_columns(self.path)
        label_name = list(columns)[-1]
        all_classes = list(dict.fromkeys(columns[label_name]))
        if isinstance(self.holdout, ByShare):
            held_out = sample_stratified_holdout(
                np.array([all_classes.index(name) for name in columns[label_name]]), self.holdout
            )
        else:
            held_out = np.array(columns[self.holdout.column], float) >= self.holdout.limit
        points = np.array([columns[name] for name in features], float).T
        labels = np.array([classes.index(name) if name in classes else -1 for name in columns[label_name]])
        is_selected = labels >= 0
        return Dataset(features, classes, points[is_selected], labels[is_selected], held_out[is_selected], label_name)


POKEMON = BuiltinTable(
    "pokemon",
    translatable("Pokémon"),
    translatable("Hung-yi Lee’s data, from @pkmn/dex. Pokémon is a trademark of Nintendo."),
    ByThreshold("#", 400),
)
PENGUINS = BuiltinTable(
    "penguins", translatable("Penguins"), translatable("Measured by Gorman, Williams and Fraser, Palmer Station LTER.")
)
IRIS = BuiltinTable("iris", translatable("Iris"), translatable("Published by R. A. Fisher, as scikit-learn ships it."))
TUMOURS = BuiltinTable(
    "tumours",
    translatable("Breast tumours"),
    translatable("Wisconsin diagnostic data, by Wolberg, Street and Mangasarian (UCI)."),
)
BUILTIN_TABLES = {builtin.id: builtin for builtin in (POKEMON, PENGUINS, IRIS, TUMOURS)}

TWO_STATS = ("Defense", "Sp. Def")
SIX_STATS = ("HP", "Attack", "Defense", "Sp. Atk", "Sp. Def", "Speed")


def load_lecture_dataset(stats: tuple[str, ...] = TWO_STATS) -> Dataset:
    """Load the Water and Normal Pokémon of Hung-yi Lee's lecture."""
    return POKEMON.load_dataset(stats, ("Water", "Normal"))


@cache
def load_binary_digits() -> tuple[Floats, Indices]:
    """Return the (1797, 64) pixels, each 0 or 1, and the (1797,) digit labels."""
    columns = _read_columns(TABLES_DIRECTORY / "digits.csv")
    return np.array([list(pixels) for pixels in columns["pixels"]], float), np.array(columns["digit"], np.intp)


@cache
def _read_columns(path: Path) -> dict[str, list[str]]:
    rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
    return {heading: cells for heading, *cells in zip(*rows, strict=True)}
