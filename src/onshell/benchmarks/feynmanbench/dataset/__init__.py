"""FeynmanBench as a Parquet data set: writing it, and reading it back."""
