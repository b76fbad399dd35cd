# Programs that are no Python packages. The make targets install them into .conda.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - quarto=1.9
  - geckodriver  # tests the editions in Firefox
  - actionlint  # checks the hosted workflow
