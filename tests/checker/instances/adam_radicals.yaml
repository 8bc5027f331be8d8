# The drift is 0, since two pairs of square roots cancel.
kind: adam
gradients: [5, -4, -2, 2]
beta1: 1/4
beta2: 1/8
learning_rate: 1
epsilon: 0
