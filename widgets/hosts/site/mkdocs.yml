# The site's configuration. `nos site` reads it as it is; a checkout's mkdocs.yml inherits it.
site_name: NOS e Hell Dawn
site_description: Un regolamento da leggere, provare e giocare
site_url: !ENV [NOS_SITE_URL, null]
use_directory_urls: false
strict: true

# The nos plugin checks every link and anchor, those that cells and widgets print included.
validation:
  links:
    not_found: info
    anchors: ignore

theme:
  name: material
  language: it
  font: false
  favicon: assets/d20.svg
  icon:
    logo: material/dice-d20-outline
  features:
    - navigation.footer
    - navigation.prune
    - toc.follow
  palette:
    - media: "(prefers-color-scheme)"
      primary: custom
      accent: custom
      toggle: {icon: material/theme-light-dark, name: Tema automatico. Passa al tema chiaro}
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/white-balance-sunny, name: Tema chiaro. Passa al tema scuro}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Tema scuro. Passa al tema automatico}

extra:
  generator: false

markdown_extensions:
  admonition: {}
  attr_list: {}
  def_list: {}
  md_in_html: {}
  tables: {}
  toc:
    permalink: "§"
    permalink_title: Collegamento a questa sezione
    toc_depth: 3
  pymdownx.highlight: {}
  pymdownx.superfences: {}

plugins:
  mkdocs-jupyter:
    include: ["*.ipynb"]
    ignore: ["*.md"]  # or it parses each one, even if it is not included
    execute: true
    allow_errors: false
    include_source: true
    cache: false  # its key ignores imported code: the nos plugin keeps a cache that does not
  mkdocstrings:
    locale: en
    enable_inventory: false  # a page that comes from the cache would be missing from it
    handlers:
      python:
        options:
          show_source: false
          show_root_heading: true
          show_root_full_path: false
          show_bases: false
          members_order: source
          merge_init_into_class: true
          separate_signature: true
          show_signature_annotations: true
          filters: ["!^_"]
          docstring_section_style: list
          extensions: [nos_widgets.hosts.site.reference]
  nos: {}
