site_name: nluaug-hf
site_dir: outputs/site
# So that the site also opens from a folder, with no server.
use_directory_urls: false
strict: true
validation:
  anchors: warn
  unrecognized_links: warn
# It adds the pages outside docs/, the reference and the menu.
hooks: [docs/site_hooks.py]
theme: readthedocs
markdown_extensions:
  - toc: {permalink: true}
