"""Generates a NumPy-only script that computes a model's w and b by the textbook formulas."""

import textwrap
from collections.abc import Iterator

import numpy as np

from genmodel.data.dataset import Dataset
from genmodel.errors import InputError
from genmodel.evaluation.fitting import DecisionRule, has_infinite_log_odds
from genmodel.models.bernoulli import BernoulliModel
from genmodel.models.gaussian import GaussianModel
from genmodel.numerics.arrays import Labels

MAX_NUMBERS_IN_SCRIPT = 10_000


def export_numpy_script(dataset: Dataset, rule: DecisionRule) -> Iterator[bytes]:
    """Yield the script's source. User-supplied names are written with `ascii`, so they cannot inject code."""
    model = rule.model
    if isinstance(model, GaussianModel) and len(model.classes) > 2:
        yield _build_multiclass_script(dataset, model).encode()
    elif (
        isinstance(model, GaussianModel | BernoulliModel)
        and len(model.classes) == 2
        and not has_infinite_log_odds(model)
    ):
        yield _build_binary_script(dataset, model).encode()
    else:
        raise InputError("There is no script for this kind of model.")


def _build_multiclass_script(dataset: Dataset, model: GaussianModel) -> str:
    points, labels = dataset.get_split(held_out=False)
    parts = [
        '"""Compute each class\'s w and b, for P(class | x) = softmax(a)."""\n\nimport numpy as np\n',
        f"features = {list(dataset.features)!a}\nclasses = {list(dataset.classes)!a}",
        _format_array("priors", model.priors),
    ]
    if model.notes or points.size > MAX_NUMBERS_IN_SCRIPT:
        parts.append("# The fit is regularised, or the rows are incomplete or too many to list, so these come from it.")
        parts.append(_format_array("mu", model.means))
        parts.append(_format_array("inverse", np.array([sigma.inverse for sigma in model.sigmas])))
        parts.append(_format_array("log_det", np.array([sigma.log_determinant for sigma in model.sigmas])))
    else:
        parts += [
            _format_array("x", points) + _format_array("labels", labels),
            f"t = {model.sharing}",
            _MULTICLASS_MOMENTS,
        ]
        if model.diagonal:
            parts.append("sigma = sigma * np.eye(len(features))")
        parts.append("inverse, log_det = np.linalg.inv(sigma), np.linalg.slogdet(sigma)[1]\n")
    parts.append(_LINEAR_TERMS if model.shared else f"{_LINEAR_TERMS}\n{_QUADRATIC_TERMS}")
    return "\n".join([*parts, 'print("w =", w.tolist())\nprint("b =", b.tolist())\n'])


def _build_binary_script(dataset: Dataset, model: GaussianModel | BernoulliModel) -> str:
    points, labels = dataset.get_split(held_out=False)
    parts = [
        '"""Compute w and b, for P(first class | x) = sigmoid(z)."""\n\nimport numpy as np\n',
        f"features = {list(dataset.features)!a}\nclasses = {list(dataset.classes)!a}",
        f"prior1, prior2 = {model.priors.tolist()}\n",
    ]
    means = _format_array("mu1", model.means[0]) + _format_array("mu2", model.means[1])
    if not isinstance(model, GaussianModel):
        parts += ["# The probability that each feature is 1, in each class.", means, _BERNOULLI]
    elif model.notes:
        parts += [
            "# The covariances are regularised, or rows are incomplete, so the inverses come from the fit.",
            means,
        ]
        parts.append(
            _format_array("inverse1", model.sigmas[0].inverse) + _format_array("inverse2", model.sigmas[1].inverse)
        )
        parts += [f"log_det1, log_det2 = {[sigma.log_determinant for sigma in model.sigmas]}\n", _GAUSSIAN]
    elif points.size > MAX_NUMBERS_IN_SCRIPT:
        parts += ["# There are too many rows to list, so these are their means and covariances.", means]
        parts += [
            _format_array("sigma1", model.covariances[0]) + _format_array("sigma2", model.covariances[1]),
            _INVERT,
            _GAUSSIAN,
        ]
    else:
        parts += [_format_array("x1", points[labels == 0]) + _format_array("x2", points[labels == 1]), _BINARY_MOMENTS]
        if model.shared:
            parts.append(_POOL_COVARIANCES)
        elif model.sharing:
            parts += [f"t = {model.sharing}", _INTERPOLATE_COVARIANCES]
        if model.diagonal:
            parts.append(_DIAGONAL)
        parts += [_INVERT, _GAUSSIAN]
    return "\n".join([*parts, 'print("w =", w.tolist())\nprint("b =", float(b))\n'])


def _format_array(name: str, values: Labels) -> str:
    """Return a wrapped statement that assigns `values` to the variable `name`."""
    line = f"{name} = np.array({values.tolist()})"
    return textwrap.fill(line, 110, subsequent_indent="    ", break_on_hyphens=False) + "\n"


_BINARY_MOMENTS = """\
mu1, mu2 = x1.mean(axis=0), x2.mean(axis=0)
sigma1 = (x1 - mu1).T @ (x1 - mu1) / len(x1)
sigma2 = (x2 - mu2).T @ (x2 - mu2) / len(x2)"""
_POOL_COVARIANCES = "sigma1 = sigma2 = (len(x1) * sigma1 + len(x2) * sigma2) / (len(x1) + len(x2))"
_INTERPOLATE_COVARIANCES = """\
sigma = (len(x1) * sigma1 + len(x2) * sigma2) / (len(x1) + len(x2))
sigma1, sigma2 = (1 - t) * sigma1 + t * sigma, (1 - t) * sigma2 + t * sigma"""
_DIAGONAL = "sigma1, sigma2 = np.diag(np.diag(sigma1)), np.diag(np.diag(sigma2))"
_INVERT = """\
inverse1, inverse2 = np.linalg.inv(sigma1), np.linalg.inv(sigma2)
log_det1, log_det2 = np.linalg.slogdet(sigma1)[1], np.linalg.slogdet(sigma2)[1]
"""
_GAUSSIAN = """\
# z = x'Ax + w'x + b
A = (inverse2 - inverse1) / 2
w = inverse1 @ mu1 - inverse2 @ mu2
b = (mu2 @ inverse2 @ mu2 - mu1 @ inverse1 @ mu1 + log_det2 - log_det1) / 2 + np.log(prior1 / prior2)
print("A =", A.tolist())"""
_BERNOULLI = """\
w = np.log(mu1 / (1 - mu1)) - np.log(mu2 / (1 - mu2))
b = np.log((1 - mu1) / (1 - mu2)).sum() + np.log(prior1 / prior2)"""
_MULTICLASS_MOMENTS = """\
members = [x[labels == k] for k in range(len(classes))]
mu = np.array([rows.mean(axis=0) for rows in members])
sigma = np.array([(rows - mean).T @ (rows - mean) / len(rows) for rows, mean in zip(members, mu)])
sigma = (1 - t) * sigma + t * np.average(sigma, axis=0, weights=np.bincount(labels))"""
_LINEAR_TERMS = """\
# a = x'Ax + w'x + b. With a shared covariance, A is the same for every class, and is left out.
w = np.einsum("kij,kj->ki", inverse, mu)
b = np.log(priors) - (w * mu).sum(axis=1) / 2"""
_QUADRATIC_TERMS = """\
A = -inverse / 2
b -= log_det / 2
print("A =", A.tolist())"""
