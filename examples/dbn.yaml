# A 784-500-500-2000 deep belief network on MNIST, by CD-1. Run it with: lcd train examples/dbn.yaml
# docs/deep.md has the command for all 60,000 digits, and what its features are worth.
data:
  path: data/mnist-10k-images-idx3-ubyte.gz  # relative to this file
  scale: true  # grey levels, which binarising would take from the features

trainer: dbn
hidden: [500, 500, 2000]
k: 1
epochs: 10  # for each layer
rate: 0.1
momentum: 0.9
weight-decay: 1e-4
sparsity.target: 0.1
