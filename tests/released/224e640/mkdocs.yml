site_name: "Shop errors"
# Under a sub-path, the 404 page needs this to find its styles and links.
site_url: "https://docs.example.com/shop/"
docs_dir: "shop_site"
# MkDocs empties this folder on every build.
site_dir: build/site

# A link to a missing page or anchor fails the build.
strict: true
validation:
  links:
    anchors: warn

# Each page carries the whole navigation, so listing every error there would make the site's size quadratic.
not_in_nav: |
  /errors/*.md
  !/errors/index.md

theme:
  name: material
  # Web fonts would come from another host.
  font: false
  features: [content.code.copy, navigation.indexes]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light}

extra_css: [assets/errdex-pages.css]
# Leads from the theme's search, and from the 404 page, to the lookup.
extra_javascript: [assets/errdex-site.js]

plugins:
  - search:
      # Brackets and quotes end a word, so that [APP-001] is found. Underscores and capitals do not.
      separator: '[\s\-,:;!?=\[\]()"`/]+|\.(?!\d)|&[lg]t;'

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}
