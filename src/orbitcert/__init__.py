"""Auditable proofs of what learning algorithms do in the long run.

This file imports nothing, so that the checker and the command line load only what they use.
"""
