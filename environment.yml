# The whole book and its tests, for those who use conda. See docs/setup.md.
name: kpca
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - numpy>=2.0
  - scipy>=1.13
  - scikit-learn>=1.6
  - matplotlib-base>=3.10
  - pillow>=10.4
  - ipykernel>=6.17
  - jupyterlab>=4.2
  - pandas>=2.2.2
  - sympy>=1.13
  - tqdm>=4.66
  - dask-core>=2024.8
  - distributed>=2024.8
  - trimesh>=4.4
  - psutil>=6.0
  - pytest>=8.3
  - pytest-xdist>=3.6
  - pip
  - pip:
      - -e .[dev]
