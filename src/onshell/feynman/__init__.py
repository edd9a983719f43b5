"""Feynman diagrams of the Standard Model: counting, amplitudes, pictures and grading."""
