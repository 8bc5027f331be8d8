# Gradient n and then -1 taken n - 1 times, for the least n at which the usual defaults go the wrong way.
# Limiting drift per period: +0.00180737026522582868..., while the gradients sum to +1.
kind: adam
gradients: [74, {value: -1, times: 73}]
beta1: 0.9
beta2: 0.999
learning_rate: 1
epsilon: 1e-8
