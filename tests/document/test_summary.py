from dataclasses import replace

import numpy as np
import pytest

from genmodel.document.conversion import create_document
from genmodel.document.summary import get_summary_accuracies
from genmodel.engine.board_state import BoardState
from tests.support.table_files import build_csv, load_dataset


@pytest.mark.parametrize(("sharing", "diagonal", "prior"), [(1, False, None), (0, False, 0.83), (0, True, 0.01)])
def test_large_table_is_subsampled_but_fitted_and_scored_on_all_rows(sharing, diagonal, prior, rng):
    labels = (rng.random(20_000) < 0.3).astype(int)
    points = rng.normal(size=(20_000, 2)) * (1 + labels[:, None]) + labels[:, None]
    dataset = replace(load_dataset(build_csv()), points=points, labels=labels, held_out=rng.random(20_000) < 0.2)
    document = create_document(dataset)
    model = BoardState.from_document(document).fit_gaussian(sharing, diagonal, prior and (prior, 1 - prior))
    assert len(document.points.x) == 5000
    np.testing.assert_allclose(model.means[1], points[(labels == 1) & ~dataset.held_out].mean(axis=0))
    for held_out, score in zip(
        (False, True), get_summary_accuracies(document.source.summary, model, prior), strict=True
    ):
        x, y = dataset.get_split(held_out)
        assert (score.correct, score.total) == ((model.predict(x) == model.classes[y]).sum(), len(y))
