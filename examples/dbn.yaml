# A 784-500-500-2000 deep belief network on MNIST, by CD-1. Run it with: lcd train examples/dbn.yaml
# For all 60,000 digits, add: --data train-images-idx3-ubyte.gz
data:
  path: data/mnist-10k-images-idx3-ubyte.gz  # relative to this file
  binarize: threshold

trainer: dbn
hidden: [500, 500, 2000]
k: 1
epochs: 10  # for each layer

# Any key may differ by layer. For better samples, at several times the cost of the top layer:
# layers.2: {trainer: pcd, k: 5}
