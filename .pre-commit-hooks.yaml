- id: fracas-check
  name: fracas check
  description: Report every fault in the encounter files of a repository.
  entry: fracas check
  language: python
  files: '(?i)\.toml$'
  # A roster is part of each encounter that includes it, so an edit to one file checks them all.
  pass_filenames: false
