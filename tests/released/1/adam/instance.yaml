kind: adam
gradients: [5/2, '-1', '-1']
beta1: '0'
beta2: 1/2
learning_rate: '1'
epsilon: '0.01'
