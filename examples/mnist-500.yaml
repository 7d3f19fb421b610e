# The best recipe found for MNIST with 500 hidden units; docs/training.md has its likelihood.
data:
  path: mnist  # after 'lcd datasets fetch mnist'
  scale: true

redraw: true
hidden: 500
trainer: pcd
k: 10
epochs: 400
rate: 0.2
weight-decay: 5e-5
