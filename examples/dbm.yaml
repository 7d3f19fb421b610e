# A 784-500-1000 deep Boltzmann machine on MNIST. Run it with: lcd train examples/dbm.yaml
# docs/deep.md has the command for all of MNIST, and the bound that it reaches.
data:
  path: data/mnist-10k-images-idx3-ubyte.gz  # relative to this file
  binarize: sample

trainer: dbm
hidden: [500, 1000]

# Pretraining, for each layer
k: 3
epochs: 10
rate: 0.05
layers.1.sparsity.target: 0.1  # few ones and few flips make every later Gibbs step cheaper

# Joint training, in which these replace the keys above
joint:
  epochs: 30
  k: 5
  rate: 0.05
  weight-decay: 2e-4
  dbm.sweeps: 3  # mean field is a large part of an update's cost
