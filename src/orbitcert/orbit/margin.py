"""Stage `margin`: the maximum margin, with a witness for each player."""

from orbitcert.adaboost.artifacts import Game
from orbitcert.adaboost.margin import weak_learning
from orbitcert.orbit.instance import Single


def run(instance: Single) -> Game:
    return weak_learning(instance.matrix)
