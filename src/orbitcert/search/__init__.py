"""The search for pairs of gadgets. Floats only propose: a verdict comes from the prover alone."""
