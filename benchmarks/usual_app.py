"""The baseline: a conventional Streamlit app, with a full rerun per edit, scikit-learn and contour grids."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

edits = st.session_state["edits"] = st.session_state.get("edits", -1) + 1
st.button("Move a point")
labels = np.arange(200) % 2
points = np.random.default_rng(0).normal(size=(200, 2)) + 2 * labels[:, None]
points[0] += np.sin(edits)

model = LinearDiscriminantAnalysis(store_covariance=True).fit(points, labels)
axis = np.linspace(-4, 6, 100)
grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
posterior = model.predict_proba(grid)[:, 0].reshape(100, 100)

figure = go.Figure(layout={"title": f"Edit {edits}", "height": 560})
figure.add_contour(x=axis, y=axis, z=posterior, showscale=False, opacity=0.4)
for k in (0, 1):
    density = multivariate_normal(model.means_[k], model.covariance_).pdf(grid).reshape(100, 100)
    figure.add_contour(x=axis, y=axis, z=density, showscale=False, ncontours=4, contours_coloring="lines")
    figure.add_scatter(x=points[labels == k, 0], y=points[labels == k, 1], mode="markers")
st.plotly_chart(figure, key="chart")
st.write(f"w = {-model.coef_[0]}, b = {-model.intercept_[0]:.4f}")
