name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

# One run at a time for a branch, so that an older book never replaces a newer one.
concurrency: ${{ github.workflow }}-${{ github.event_name }}-${{ github.ref }}

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 75
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    env:
      KPCA_REPOSITORY: ${{ github.repository }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: mamba-org/setup-micromamba@v2
      - name: Take the newest versions, once a week
        if: github.event_name == 'schedule'
        run: make newest && echo UV_NO_SYNC=1 >> "$GITHUB_ENV"
      - run: bash .ci/run
      - if: matrix.python == '3.11' && github.event_name == 'push'
        uses: actions/upload-pages-artifact@v3
        with:
          path: _build/book
      - if: matrix.python == '3.11' && github.event_name == 'push'
        uses: actions/upload-artifact@v4
        with:
          name: colab
          path: _build/colab

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v6
      - name: Install as a reader does
        run: uv run kpca-lab --version
      - name: Test the library, its data and three chapters
        run: >-
          uv run --extra dev pytest -n auto tests
          --ignore=tests/book --ignore=tests/exercises --ignore=tests/benchmarks
          notebooks/06_centering.ipynb notebooks/10_face_recognition.ipynb
          notebooks/13_your_own_data.ipynb

  as-in-colab:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v6
      - uses: mamba-org/setup-micromamba@v2
      - run: make test-installs ONLY=colab

  # The two jobs that may write run none of the project's code.
  publish-site:
    if: github.event_name == 'push'
    needs: [check, other-systems, as-in-colab]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4

  # Colab cannot open a notebook from a site, only from a branch.
  publish-colab:
    needs: publish-site
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: colab
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git init --quiet
          git add .
          git -c user.name="$GITHUB_ACTOR" -c user.email= commit --quiet -m "Built from $GITHUB_SHA"
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" HEAD:refs/heads/colab-edition
