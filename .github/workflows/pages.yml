# Builds the site and publishes it on GitHub Pages. See book/manuale/pubblicare.md.
name: Pubblica il sito

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - id: pages
        uses: actions/configure-pages@v6
      - name: Installa il programma, che legge book/ sul posto
        run: python -m pip install -c constraints.txt -e .
      - name: Costruisci il sito, con libro/ e le regole della casa se ci sono
        env:
          NOS_SITE_URL: ${{ steps.pages.outputs.base_url }}/
        run: |
          set -- site
          if [ -d libro ]; then set -- "$@" --book libro; fi
          if [ -f regole-della-casa.toml ]; then set -- "$@" --rules regole-della-casa.toml; fi
          nos site "$@"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
