# Table 1: the rows and variants behind Table 2. It trains nothing.
recipe: table2.yaml
n: [5]
dry_run: true
