# The best recipe found for CalTech 101 Silhouettes; docs/training.md has its likelihood.
data:
  path: caltech101  # after 'lcd datasets fetch caltech101'

hidden: 500
trainer: pcd
k: 25
epochs: 150
rate: 0.05
weight-decay: 0.003
