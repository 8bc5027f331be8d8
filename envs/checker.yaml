# The independent checker, which has no FLINT. The versions are those of uv.lock.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - mpmath==1.3.0
      - pyyaml==6.0.5
      - sympy==1.14.0
