# The same for Figure 3.
recipe: figure2.yaml
n: [2, 5, 10, 20, 25]
train_fractions: [0.1]
