# The whole book and its tests, for those who use conda. See docs/setup.md.
name: kpca
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15
  - pip
  - pip:
      - --prefer-binary
      - -e .[dev]
