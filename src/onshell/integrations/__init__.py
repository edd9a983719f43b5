"""The benchmarks in other people's frameworks. Each module only translates tasks and verdicts."""
