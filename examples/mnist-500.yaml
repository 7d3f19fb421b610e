# The best recipe found for MNIST with 500 hidden units; docs/training.md has its likelihood.
data:
  path: mnist  # after 'lcd datasets fetch mnist'
  binarize: sample

hidden: 500
trainer: pcd
k: 10
epochs: 100
rate: 0.3
weight-decay: 1e-4
