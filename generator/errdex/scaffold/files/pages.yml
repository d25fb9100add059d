# In the repository's settings, set the source of GitHub Pages to "GitHub Actions".
name: Error reference

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  id-token: write
  pages: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest@@defaults
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: recursive
      - uses: actions/setup-python@v6
        with:
          python-version: "@@python"
      - name: Install errdex
        env:
          # A git URL or a wheel. The repository variable ERRDEX_SOURCE sets it.
          ERRDEX_SOURCE: @@source
        run: python -m pip install "${ERRDEX_SOURCE:?set this repository variable to git+URL of errdex}"
      - id: pages
        uses: actions/configure-pages@v6
      - run: @@build
        env:
          # Used if neither mkdocs.yml nor the catalog gives the site's address.
          ERRDEX_SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: @@site_dir
      - id: deploy
        uses: actions/deploy-pages@v5
