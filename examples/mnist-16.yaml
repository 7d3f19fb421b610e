# MNIST with so few hidden units that the likelihood is exact; docs/training.md has it.
data:
  path: mnist  # after 'lcd datasets fetch mnist'
  binarize: sample

hidden: 16
trainer: pcd
