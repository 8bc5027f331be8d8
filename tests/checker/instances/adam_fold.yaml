# The drift is 0, since the second half of the gradients is minus the first.
kind: adam
gradients: [1, 2, -1, -2]
beta1: 0.9
beta2: 0.999
learning_rate: 1
epsilon: 1e-8
