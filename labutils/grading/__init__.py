"""Verdicts and diagnoses. `observe` runs a learner's function; `judge` reads what it did."""
