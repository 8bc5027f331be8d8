kind: orbit
matrix:
- [-1, 1, 1]
- [1, -1, 1]
- [1, 1, -1]
counts: ['1', '1', '1']
