"""Data sets, train/test splits, table options, presets and the built-in tables."""
