name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist/*.tar.gz

  wheels:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
          - os: ubuntu-24.04-arm
          - os: windows-2025
          - os: macos-15
          - os: macos-15-intel
    runs-on: ${{ matrix.os }}
    env:
      MACOSX_DEPLOYMENT_TARGET: "15.0"
    steps:
      - uses: actions/checkout@v5
      - if: runner.os == 'macOS'
        id: openmp
        uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: openmp
          create-args: -c conda-forge llvm-openmp
          init-shell: none
      - run: pipx run cibuildwheel~=4.4 --output-dir wheelhouse
        env:
          OpenMP_ROOT: ${{ steps.openmp.outputs.environment-path }}
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
