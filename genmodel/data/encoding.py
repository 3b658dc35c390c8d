"""The mapping from table columns to features. A test file uses the training file's encoding."""

from dataclasses import dataclass, field

MISSING_CATEGORY = "(missing)"


@dataclass(frozen=True)
class FeatureEncoding:
    """Numeric features come first, followed by the one-hot features of each categorical column."""

    numeric_columns: tuple[str, ...] = ()
    log_columns: tuple[str, ...] = ()  # the numeric columns that are log-transformed
    categories: dict[str, tuple[str, ...]] = field(default_factory=dict)  # each categorical column's training values

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.numeric_columns, *self.categories)

    @property
    def features(self) -> tuple[str, ...]:
        numeric_features = (f"ln({name})" if name in self.log_columns else name for name in self.numeric_columns)
        one_hot_features = (f"{name} = {value}" for name, values in self.categories.items() for value in values)
        return (*numeric_features, *one_hot_features)

    @property
    def category_counts(self) -> tuple[int, ...]:
        return tuple(map(len, self.categories.values()))
