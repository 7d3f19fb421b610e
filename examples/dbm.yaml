# A 784-500-1000 deep Boltzmann machine on MNIST. Run it with: lcd train examples/dbm.yaml
# docs/deep.md has the command for all 60,000 digits, and the bound that it reaches.
data:
  path: data/mnist-10k-images-idx3-ubyte.gz  # relative to this file
  binarize: sample

trainer: dbm
hidden: [500, 1000]

# Pretraining, for each layer
stack.trainer: pcd
k: 3
epochs: 10
rate: 0.05

# Joint training, in which these replace the keys above
joint:
  epochs: 48
  k: 5
  rate: 0.1
  weight-decay: 1e-4
  dbm.sweeps: 3  # mean field is most of an update's cost, and gains little from more
