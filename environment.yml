# The route without make, and the one for Windows. See docs/setup.md.
name: kpca
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - numpy>=2.0
  - scipy>=1.13
  - scikit-learn>=1.6
  - matplotlib-base>=3.10.7
  - pillow>=10.4
  - ipykernel>=6.29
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
  - quarto=1.9  # this and KaTeX only build the editions
  - katex
  - geckodriver  # only tests them, in Firefox
  - pip
  - pip:
      - -e .[book,dev]
