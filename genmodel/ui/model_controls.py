"""The settings that many scenes share, with their controls: the covariance type, the prior and the random seed."""

from typing import Annotated, Literal

from msgspec import Meta

from genmodel.i18n import tr, translatable
from genmodel.templates import Markup
from genmodel.ui import controls

SEED_COUNT = 10**6
Prior = Annotated[float, Meta(ge=0.01, le=0.99)] | None  # None is the empirical prior
CovarianceType = Literal["shared", "separate"]
Seed = Annotated[int, Meta(ge=0, lt=SEED_COUNT)]  # the client initialises the "seed" setting randomly
MODEL_LAYER_LABELS = {
    "shading": translatable("Shading"),
    "contours": translatable("Density contours"),
    "boundary": translatable("Decision boundary"),
    "means": translatable("Means"),
    "arrow": translatable("Arrow w"),
    "mistakes": translatable("Misclassified points"),
}


def expand_priors(first_prior: Prior) -> tuple[float, float] | None:
    """Return (P(C₁), P(C₂)), or None for the empirical priors."""
    return None if first_prior is None else (first_prior, 1 - first_prior)


def increment_seed(seed: int) -> dict[str, int]:
    """Return the settings that the reseed button applies."""
    return {"seed": (seed + 1) % SEED_COUNT}


def render_reseed_button() -> Markup:
    return controls.render_setting_button("reseed", tr("New random draws"))


def render_covariance_selector() -> Markup:
    options = {
        "shared": t"{tr('Shared Σ')} <small>LDA</small>",
        "separate": t"{tr('Separate Σ')} <small>QDA</small>",
    }
    return controls.render_radio_group("covariance", tr("Covariance"), options)


def render_prior_controls() -> Markup:
    return render_prior_slider() + render_empirical_prior_button()


def render_prior_slider() -> Markup:
    return controls.render_slider("prior", tr("Prior P(C₁)"), 0.01, 0.99, 0.01)


def render_empirical_prior_button() -> Markup:
    return controls.render_setting_button("empirical-prior", tr("Take the prior from the counts"))
