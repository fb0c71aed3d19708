# The list in ../environment.yml, less the package itself: pip runs in this folder, where there is
# nothing to install, so postBuild does that.
name: clusterlessons
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - anywidget=0.11
  - charset-normalizer=3.5
  - ipywidgets=8.1
  - joblib=1.6
  - jupyterlab=4.6
  - lazy-loader=0.6
  - matplotlib-base=3.11
  - nbformat=5.11
  - nbval=0.11
  - numba=0.68
  - numpy=2.5
  - pandas=3.0
  - pillow=12.3
  - pytest=9.1
  - python-calamine=0.6
  - scikit-learn=1.9
  - scipy=1.18
  - seaborn-base=0.13
  - threadpoolctl=3.7
  - tqdm=4.70
  - umap-learn=0.5
