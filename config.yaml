# yaml-language-server: $schema=workflow/schemas/config.schema.json

# Each NAME is the file instances/NAME.yaml, and gets the bundle results/NAME/. A path also serves.
instances:
  - paper
  - rows2500
  - rows72
  - rows45
  - rows30
  - second_family
  - adam
  - adam_reddi
  - adam_74

# The SSH key that signs. If empty, one is made once at ~/.config/orbitcert/key.
signing_key:

# The image that `--sdm apptainer` runs the stages in: a file, or a docker:// address.
container: orbitcert.sif
