"""Naive Bayes on a table's raw values. It one-hot encodes them for the model in `naive_bayes.py`."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from genmodel.models import naive_bayes
from genmodel.models.conditionals import Conditional, list_conditionals
from genmodel.numerics.arrays import Floats, Indices, Labels
from genmodel.numerics.labels import group_rows
from genmodel.numerics.options import Priors, validate_flag, validate_priors
from genmodel.numerics.points import FeatureNames
from genmodel.numerics.raw_columns import find_missing, is_numeric, split_columns

type Categories = dict[Hashable, tuple[Hashable, ...]]


def fit_naive_bayes(
    table: Any,
    labels: ArrayLike,
    smoothing: float = 1.0,
    priors: Priors = None,
    *,
    categorical: Collection[Hashable] = (),
    classes: ArrayLike | None = None,
    allow_missing: bool = False,
) -> MixedNaiveBayesModel:
    """Fit naive Bayes, with a Gaussian for each numeric column and a categorical distribution for each other one.

    Parameters
    ----------
    table : data frame, mapping of columns, or list of N rows
        The training rows. Strings, booleans and pandas' category dtype are categorical.
    labels : array-like of shape (N,)
        The class of each row.
    smoothing : float
        Laplace smoothing: P(value|Cₖ) = (count + smoothing) / (Nₖ + smoothing·V), for a feature with V values.
        With 0, a zero count gives a posterior of 0, and a row that every class rules out gets the priors.
    priors : array-like of shape (K,) or mapping, optional
        P(Cₖ). The default is Nₖ/N, which is not smoothed.
    categorical : collection, optional
        The columns whose numbers are categories: their names, or their indices if `table` has no names.
    classes : array-like of shape (K,), optional
        The order of the classes. The default is sorted order.
    allow_missing : bool
        Accept None and NaN. Training uses each value that is present, and prediction drops a missing one's factor.

    Returns
    -------
    MixedNaiveBayesModel
        The fitted model.

    Raises
    ------
    ValueError
        If an argument is invalid, there are fewer than two classes, or a value is missing without `allow_missing`.

    Examples
    --------
    >>> table = {"outlook": ["sunny", "sunny", "rain", "sunny", "rain"], "temperature": [30, 26, 18, 24, 21]}
    >>> model = fit_naive_bayes(table, ["no", "no", "yes", "yes", "yes"])
    >>> model.predict_proba(["sunny", 25]).round(3).tolist()
    [[0.653, 0.347]]
    """
    allow_missing = validate_flag("allow_missing", allow_missing)
    columns = split_columns(table)
    names, rows = group_rows(labels, len(next(iter(columns.values()))), classes)
    label_indices = np.empty(sum(map(len, rows)), np.intp)
    for k, class_rows in enumerate(rows):
        label_indices[class_rows] = k
    categories = _list_categories(columns, [*_validate_categorical(categorical, columns), *_list_declared(table)])
    points = _encode_columns(columns, categories, allow_missing)
    category_counts = [len(values) for values in categories.values()]
    model = naive_bayes.fit_naive_bayes(
        points, label_indices, names, category_counts, smoothing=smoothing, allow_missing=allow_missing
    )
    model = replace(model, priors=validate_priors(priors, names, model.counts))
    return MixedNaiveBayesModel(tuple(columns), categories, model)


@dataclass(frozen=True, eq=False, repr=False)
class MixedNaiveBayesModel:
    """Naive Bayes on numeric and categorical columns, as returned by `fit_naive_bayes`.

    Its methods are those of `Classifier`, but take raw rows: a table, or one row as a list or a mapping. A category
    that no training row has favours no class. With `allow_missing=True`, neither does None or NaN.

    Attributes
    ----------
    features : tuple
        The column names, or the column indices.
    categories : dict
        The values of each categorical feature, in order of first appearance.
    encoded_model : Classifier
        The same model on encoded points: the numeric columns, then a 0/1 column for each of `categories`' values.

    Examples
    --------
    >>> model = fit_naive_bayes([["red"], ["red"], ["green"]], ["ripe", "ripe", "unripe"])
    >>> model.categories, model.predict([["green"], ["red"]]).tolist()
    ({0: ('red', 'green')}, ['unripe', 'ripe'])
    """

    features: FeatureNames
    categories: Categories
    encoded_model: naive_bayes.NaiveBayesModel

    @property
    def classes(self) -> Labels:
        return self.encoded_model.classes

    @property
    def counts(self) -> Indices:
        return self.encoded_model.counts

    @property
    def priors(self) -> Floats:
        return self.encoded_model.priors

    @property
    def notes(self) -> tuple[str, ...]:
        return self.encoded_model.notes

    @property
    def n_parameters(self) -> int:
        return self.encoded_model.n_parameters

    @property
    def conditionals(self) -> dict[Hashable, Conditional]:
        """The conditional probability tables p(xⱼ|Cₖ), by feature.

        Returns
        -------
        dict
            For a categorical feature: its V `values`, and `counts` and `probabilities` of shape (K, V).
            For a numeric feature: `means` and `stds` of shape (K,).

        Examples
        --------
        >>> table = fit_naive_bayes({"wind": ["weak", "weak", "strong", "weak"]}, [0, 0, 1, 1]).conditionals["wind"]
        >>> table.values, table.counts.tolist(), table.probabilities.tolist()
        (('weak', 'strong'), [[2.0, 0.0], [1.0, 1.0]], [[0.75, 0.25], [0.5, 0.5]])
        """
        names = [*(name for name in self.features if name not in self.categories), *self.categories]
        by_name = dict(zip(names, list_conditionals(self.encoded_model, list(self.categories.values())), strict=True))
        return {name: by_name[name] for name in self.features}

    def predict(self, table: Any) -> Labels:
        """Return the most probable class of each row, with shape (N,)."""
        return self.encoded_model.predict(self._encode_table(table))

    def predict_proba(self, table: Any) -> Floats:
        """Return the posteriors P(Cₖ|x), with shape (N, K)."""
        return self.encoded_model.predict_proba(self._encode_table(table))

    def log_likelihood(self, table: Any) -> Floats:
        """Return ln p(x|Cₖ), with shape (N, K)."""
        return self.encoded_model.log_likelihood(self._encode_table(table))

    def log_density(self, table: Any) -> Floats:
        """Return ln p(x), with shape (N,)."""
        return self.encoded_model.log_density(self._encode_table(table))

    def sample(self, n: int, rng: np.random.Generator | int | None = None) -> tuple[dict[Hashable, Labels], Labels]:
        """Generate `n` rows. Return their columns by feature, and their labels."""
        points, labels = self.encoded_model.sample(n, rng)
        numeric_names = [name for name in self.features if name not in self.categories]
        start = len(numeric_names)
        columns: dict[Hashable, Labels] = dict(zip(numeric_names, points.T[:start], strict=True))
        for name, values in self.categories.items():
            columns[name] = np.fromiter(values, object)[points[:, start : start + len(values)].argmax(axis=1)]
            start += len(values)
        return {name: columns[name] for name in self.features}, labels

    def __repr__(self) -> str:
        return f"{type(self).__name__}(features={list(self.features)}, classes={self.classes.tolist()})"

    def _encode_table(self, table: Any) -> Floats:
        return _encode_columns(split_columns(table, self.features), self.categories, self.encoded_model.allow_missing)


def _validate_categorical(categorical: Collection[Hashable], columns: dict[Hashable, Labels]) -> Collection[Hashable]:
    if isinstance(categorical, str) or not isinstance(categorical, Collection) or set(categorical) - set(columns):
        raise ValueError(f"categorical must be a list of columns from {list(columns)}, got {categorical!r}.")
    return categorical


def _list_declared(table: Any) -> list[Hashable]:
    """Return the columns that have pandas' category dtype."""
    dtypes: Any = getattr(table, "dtypes", {})
    return [name for name, dtype in dtypes.items() if dtype.name == "category"] if hasattr(dtypes, "items") else []


def _list_categories(columns: dict[Hashable, Labels], categorical: Collection[Hashable]) -> Categories:
    categories = {}
    for name, column in columns.items():
        values = column[~find_missing(column)]
        if not len(values):
            raise ValueError(f"table must have a value in every column, but {name!r} has none. Remove that column.")
        if name in categorical or not is_numeric(values):
            categories[name] = tuple(dict.fromkeys(values.tolist()))
    return categories


def _encode_columns(columns: dict[Hashable, Labels], categories: Categories, allow_missing: bool) -> Floats:
    """Return the numeric columns with NaN where missing, then the one-hot columns with zeros where missing."""
    numeric_blocks, one_hot_blocks = [], []
    for name, column in columns.items():
        is_missing = find_missing(column)
        if is_missing.any() and not allow_missing:
            raise ValueError(
                f"table has a missing value in column {name!r}, at row {is_missing.argmax()}. "
                "Fit with allow_missing=True."
            )
        values = column[~is_missing]
        if name in categories:
            indices = {value: index for index, value in enumerate(categories[name])}
            codes = np.full(len(column), -1)
            codes[~is_missing] = [indices.get(value, -1) for value in values.tolist()]
            one_hot_blocks.append(codes[:, None] == np.arange(len(indices)))
        else:
            numbers = np.full(len(column), np.nan)
            numbers[~is_missing] = _validate_numbers(name, values)
            numeric_blocks.append(numbers)
    return np.column_stack([*numeric_blocks, *one_hot_blocks]).astype(np.float64, copy=False)


def _validate_numbers(name: Hashable, values: Labels) -> Floats:
    if not is_numeric(values) or np.isinf(numbers := values.astype(np.float64)).any():
        raise ValueError(f"table must have only finite numbers in the numeric column {name!r}.")
    return numbers
