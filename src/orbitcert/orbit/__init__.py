"""AdaBoost on one matrix: certain steps, and a proof that they converge to a cycle."""
