# errdex's manual, which `make manual` builds. mkdocs.yml is the example site's.
site_name: errdex
# Under a sub-path, the 404 page needs this to find its styles and links.
site_url: !ENV [ERRDEX_SITE_URL, null]
site_dir: build/manual
watch: [README.md, CHANGELOG.md, benchmarks/README.md, examples/shop/README.md]

nav:
  - Overview: index.md
  - Start:
      - getting-started.md
      - document-existing-code.md
      - what-errdex-finds.md
      - tables.md
      - replace-exceptions-module.md
  - Publish:
      - sphinx.md
      - mkdocs.md
      - site.md
      - lookup.md
      - An example site: example/
  - Maintain:
      - daily-work.md
      - source-scan.md
      - breaking-changes.md
      - ci.md
      - several-files.md
      - upgrading.md
      - changelog.md
  - Use the errors:
      - generated-api.md
      - helpers.md
      - classification.md
      - privacy.md
      - http.md
      - translations.md
      - recipes.md
      - templates.md
  - Reference:
      - commands.md
      - catalog-format.md
      - example-catalog.md
      - Diagnostics: diagnostics/index.md
  - Internals:
      - architecture.md
      - benchmarks.md
not_in_nav: /shop.md

validation:
  anchors: warn
  omitted_files: warn
  # The example site is built afterwards, into example/.
  nav: {not_found: info}

theme:
  name: material
  # Web fonts would come from another host.
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light}

hooks: [scripts/manual_hooks.py]
# Leads from the theme's search, and from the 404 page, to the lookup.
extra_javascript: [diagnostics/assets/errdex-site.js]

plugins:
  - search:
      # Brackets and quotes end a word, so that error[EDX203] is found.
      separator: '[\s\-,:;!?=\[\]()"`/]+|\.(?!\d)|&[lg]t;'
  - errdex: {catalog: generator/errdex/catalog.yaml, folder: diagnostics}

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}
