# Costruisce il sito da questa cartella e lo pubblica su GitHub Pages: vedi manuale/pubblicare.md.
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
          python-version-file: .nos/python-version
          cache: pip
          cache-dependency-path: .nos/constraints.txt
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - id: pages
        uses: actions/configure-pages@v6
      - name: Installa il programma che «nos lab» ha messo in .nos, e le tue librerie
        run: |
          touch requirements.txt
          python -m pip install -c .nos/constraints.txt .nos/*.whl -r requirements.txt
      - name: Costruisci il sito da questa cartella
        env:
          NOS_SITE_URL: ${{ steps.pages.outputs.base_url }}/
        run: nos site site --book .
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
