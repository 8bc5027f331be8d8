# The stages that compute. The versions are those of uv.lock.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - msgspec==0.23.0
      - python-flint==0.9.0
      - pyyaml==6.0.5
