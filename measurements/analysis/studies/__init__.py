"""What every study's analysis shares. Start at `analysis.study_analysis`."""
