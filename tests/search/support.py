"""Gadgets with known limits, and short ways to look at one."""

import numpy as np

from orbitcert.search.candidates import GadgetBlock
from orbitcert.search.scan import scan
from orbitcert.search.screen import SCREEN_STEPS

# Error sets. The paper's first gadget has four rows, and its second a fifth that vanishes.
PAPER_A = (0b0010, 0b1100, 0b0101, 0b1001)
PAPER_B = (0b00010, 0b11100, 0b00101, 0b01001)
PAPER_FLOOR = 0.2742336756
# The paper's rates for ten steps are 0.094492… and 0.203881…
RATE_A, RATE_B = 0.789840741, 0.8529780032


def finds(columns, counts, every_order=False):
    return list(scan(GadgetBlock(np.array([columns]), np.array([counts]), every_order, SCREEN_STEPS)))
