"""The bundle: a run as plain files in a zip. No Django here.

Start at `archive.Bundle`. `analysis.design.Analysis` is what a design supplies to fill one.
"""
