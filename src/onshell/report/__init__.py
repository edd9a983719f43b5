"""Statistics and pages, from saved runs alone."""

from onshell.report.writing import write_comparison, write_report

__all__ = ["write_comparison", "write_report"]
