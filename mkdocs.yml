INHERIT: widgets/hosts/site/mkdocs.yml
docs_dir: book
watch: [nos_rules, widgets]
