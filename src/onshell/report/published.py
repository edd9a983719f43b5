"""The figures of the two papers, out of 100."""

from typing import NamedTuple


class Paper(NamedTuple):
    source: str
    differences: str
    leader: str
    metrics: tuple[str, ...]
    rows: dict[str, tuple[float, ...]]
    """For each entrant, its number of tasks and then its metrics."""

    def figure(self, entrant: str, metric: str) -> float:
        return self.rows[entrant][1 + self.metrics.index(metric)]


PAPERS = {
    "phybench": Paper(
        source="Qiu et al., arXiv:2504.16074",
        differences=(
            "The paper's figures are on all 500 problems, of which only 100 have a public reference, "
            "and come from its own scorer. They are not the same tasks or the same judge as this run's."
        ),
        leader="Gemini 2.5 Pro",
        metrics=("accuracy", "eed_score"),
        rows={
            "81 physics students": (500, 61.9, 70.4),
            "Gemini 2.5 Pro": (500, 36.9, 49.5),
            "o3 (high)": (500, 34.6, 46.3),
            "DeepSeek-R1": (500, 24.9, 37.8),
            "o3-mini (high)": (500, 24.9, 37.2),
            "GPT-4o": (500, 6.9, 15.4),
        },
    ),
    "feynmanbench": Paper(
        source="Wang et al., arXiv:2604.03893",
        differences=(
            "The paper's figures are on its own unpublished diagrams and prompt, with CP3 to CP5 voted on "
            "by three language models. They are not the same tasks or the same judge as this run's."
        ),
        leader="GPT-5.5",
        metrics=("cp1", "cp2", "cp3", "cp4", "cp5", "score"),
        rows={
            "GPT-5.5": (272, 84.2, 77.6, 45.6, 39.3, 15.8, 52.5),
            "Kimi K2.6": (165, 82.4, 73.9, 38.2, 29.7, 11.5, 47.2),
            "Gemini 3.1 Pro": (539, 85.7, 70.5, 33.6, 23.9, 7.8, 44.3),
            "Gemini 3 Flash": (742, 94.7, 84.5, 16.8, 5.0, 0.0, 40.2),
            "Qwen 3.6 Plus": (2051, 72.6, 49.0, 15.2, 9.7, 1.7, 29.6),
            "Doubao Seed 2.0 Pro": (2046, 79.1, 44.3, 13.3, 5.4, 0.9, 28.6),
            "Claude Sonnet 4.6": (2021, 65.2, 42.5, 19.2, 12.6, 3.3, 28.5),
            "Qwen 3.5 Plus": (2028, 66.7, 45.0, 15.9, 9.4, 1.5, 27.7),
            "GLM-5V Turbo": (1931, 57.4, 30.1, 10.5, 7.0, 1.2, 21.3),
            "GPT-5.1": (2056, 46.7, 10.7, 3.1, 1.3, 0.0, 12.4),
            "Claude Opus 4.7": (2052, 31.4, 16.6, 5.9, 4.7, 1.5, 12.0),
            "GPT-5.4": (2056, 46.3, 7.7, 3.0, 2.1, 0.9, 12.0),
            "GPT-5.2": (2056, 39.9, 11.2, 3.3, 0.9, 0.0, 11.1),
            "Claude Opus 4.6": (2046, 32.6, 9.4, 5.7, 4.5, 1.0, 10.7),
            "Claude Opus 4.5": (2052, 38.6, 9.6, 3.5, 0.9, 0.0, 10.5),
            "Kimi K2.5": (1871, 11.2, 3.4, 1.4, 0.2, 0.0, 3.2),
            "Qwen3-VL Plus": (2044, 12.3, 2.0, 0.3, 0.0, 0.0, 2.9),
            "Claude Sonnet 4.5": (2035, 6.5, 2.0, 1.1, 0.6, 0.0, 2.0),
            "Qwen 3.6 Max": (2053, 2.5, 1.0, 0.8, 0.5, 0.2, 1.0),
        },
    ),
}
