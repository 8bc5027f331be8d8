"""The chain of stages for one matrix."""

from orbitcert.adaboost.artifacts import Game
from orbitcert.kinds import Kind, Stage
from orbitcert.orbit.artifacts import Attractor, Converges
from orbitcert.orbit.instance import Single

KIND = Kind(
    "orbit",
    Single,
    (
        Stage("margin", Game),
        Stage("attractor", Attractor, ("margin",)),
        Stage("theorem", Converges, ("margin", "attractor"), sees_obstacles=True),
    ),
)
