"""A reproduction of the lecture's Pokémon experiments."""

from typing import NamedTuple

from msgspec import Struct

from genmodel.data.builtin import POKEMON, SIX_STATS, TWO_STATS, load_lecture_dataset
from genmodel.document.schema import Document
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame
from genmodel.evaluation.fitting import ModelFitter
from genmodel.evaluation.metrics import Accuracy, compute_accuracy, predict_splits
from genmodel.i18n import tr, translatable
from genmodel.models.gaussian import fit_moments
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.lessons.spoiler import render_spoiler
from genmodel.ui.markup import render_bar, render_paragraph, render_table
from genmodel.ui.styles import Colour


class Experiment(NamedTuple):
    name: str
    stats: tuple[str, ...]
    shared: bool
    priors: tuple[float, float] | None = None
    reported_accuracy: str = "–"

    @property
    def colour(self) -> Colour:
        return "green" if self.shared else "violet"

    def compute_test_score(self) -> Accuracy:
        dataset = load_lecture_dataset(self.stats)
        model = fit_moments(ModelFitter(dataset).moments, float(self.shared), priors=self.priors)
        return compute_accuracy(predict_splits(dataset, model)[1].compute_confusion())


EXPERIMENTS = (
    Experiment(translatable("2 features, separate Σ"), TWO_STATS, shared=False, reported_accuracy="47%"),
    Experiment(translatable("2 features, shared Σ"), TWO_STATS, shared=True),
    Experiment(translatable("6 features, separate Σ"), SIX_STATS, shared=False, reported_accuracy="64%"),
    Experiment(translatable("6 features, shared Σ"), SIX_STATS, shared=True, reported_accuracy="73%"),
    Experiment(translatable("6 features, shared Σ, equal priors"), SIX_STATS, shared=True, priors=(0.5, 0.5)),
)


class Settings(Struct):
    pass


def build_frame(_board: BoardState, _settings: Settings) -> Frame:
    scores = [experiment.compute_test_score() for experiment in EXPERIMENTS]
    rows = [
        (
            tr(experiment.name),
            render_bar(test_score.fraction, experiment.colour, str(test_score)),
            experiment.reported_accuracy,
        )
        for experiment, test_score in zip(EXPERIMENTS, scores, strict=True)
    ]
    header = [tr("Model"), tr("Test accuracy"), tr("In Lee’s lecture")]
    differences = tr(
        "The lecture’s 73% is what equal priors give. We cannot reproduce the lecture’s 47%: its Σ for "
        "Normal is larger than the data’s, by about what centring it on Water’s mean would add."
    )
    return Frame(
        panels={"numbers": render_spoiler(render_table(header, rows, "gm-bars") + render_paragraph(differences))},
        status=tr("Each model is fitted to the training set, and scored on the test set."),
        notes=[tr(POKEMON.credit)],
        facts={"correct": [test_score.correct for test_score in scores]},
    )


SCENE = BoardScene(
    "sharing-the-covariance/pokemon",
    build_frame,
    Settings,
    Document,
    has_plot=False,
    has_points=False,
    has_axes=False,
    min_present_classes=0,
)
