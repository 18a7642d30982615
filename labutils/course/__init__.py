"""Building the notebooks, the learner's folder, and the command line."""
