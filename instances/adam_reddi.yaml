# The sequence of Reddi, Kale and Kumar's experiment, at Adam's usual defaults.
# Limiting drift per period: +0.10502190106956862870..., while the gradients sum to +10.
kind: adam
gradients: [1010, {value: -10, times: 100}]
beta1: 0.9
beta2: 0.999
learning_rate: 1
epsilon: 1e-8
