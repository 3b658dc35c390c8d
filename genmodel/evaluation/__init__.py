"""Decision rules and their metrics: accuracy, ROC curves, cross-validation, the Bayes error and resampling."""
