# The same on the third corpus whose validation data chose the mix.
recipe: auto_fb.yaml
datasets: [{dataset: massive, language: it}]
train_fractions: [0.05]
