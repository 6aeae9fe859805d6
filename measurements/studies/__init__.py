"""One package for each study, with an `analysis`, a `dictionary` and a `page`.

What they share stands beside them. Start at `analysis.study_analysis`.
"""
