# The default, by name: a small encoder that trains in minutes on one core.
recipe: default
