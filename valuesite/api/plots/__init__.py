"""A run's figures. `kinds` picks a chart and words it, and `drawing` hands it to Plotly."""
