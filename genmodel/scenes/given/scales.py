"""The view of given Gaussians, and whether its axes share one scale."""

import numpy as np

from genmodel.document.conversion import DENSITY_VIEW_BOTTOM, DENSITY_VIEW_TOP
from genmodel.geometry import View
from genmodel.models.gaussian import GaussianModel

HOME_VIEW_SIGMAS = 3.6
MAX_ASPECT_RATIO = 5  # above that of any plot, so that panning a view with equal scales never frees them
MAX_VARIANCE_RATIO = 4


def compute_home_view(model: GaussianModel) -> View:
    extent = HOME_VIEW_SIGMAS * np.sqrt(model.covariances.diagonal(axis1=1, axis2=2))
    bounds = np.column_stack([(model.means - extent).min(axis=0), (model.means + extent).max(axis=0)]).ravel().tolist()
    return View(*bounds) if len(bounds) == 4 else View(bounds[0], bounds[1], DENSITY_VIEW_BOTTOM, DENSITY_VIEW_TOP)


def has_equal_scales(view: View, sigmas: tuple[tuple[float, float, float], ...]) -> bool:
    """Return False if `view` is far longer along one axis, and the classes' (xx, xy, yy) `sigmas` are too.

    It depends on the document's view, not on the home view, so the scales stay fixed during a drag.
    """
    sizes, variances = view.half_size, np.array(sigmas)[:, ::2].max(axis=0)
    is_longer = (sizes > MAX_ASPECT_RATIO * sizes[::-1]) & (variances > MAX_VARIANCE_RATIO * variances[::-1])
    return not is_longer.any()
