"""The searches for pairs and for forks, and the census. Floats only propose: verdicts are the prover's."""
