# The iterate goes down, which is the right way.
kind: adam
gradients: [3, -1, 0]
beta1: 1/2
beta2: 0.9
learning_rate: 1e-3
epsilon: 0
