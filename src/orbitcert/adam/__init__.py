"""Where Adam's iterate goes when the gradients are periodic. `docs/adam.md` has the theorem."""
