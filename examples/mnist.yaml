# A binary RBM on the first 10,000 MNIST digits. Run it with: lcd train examples/mnist.yaml
# `lcd plugins --settings` lists every key; a flag on the command line overrides this file.
data:
  path: data/mnist-10k-images-idx3-ubyte.gz  # relative to this file
  binarize: threshold
  validation-fraction: 0.1

hidden: 256
trainer: pcd
k: 5
epochs: 30
batch: 100
