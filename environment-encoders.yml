# The optional transformers: `python run.py --encoders`, or `conda env update -f` this file.
name: community-axes
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Windows has only cpu_mkl. Elsewhere run.py takes cpu_generic, which keeps the lessons' BLAS.
  - pytorch ==2.13.0 cpu_*
  - transformers=5.17.0
