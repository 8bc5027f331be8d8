"""AdaBoost on the block product of two gadgets. `docs/proof.md` has the mathematics."""
