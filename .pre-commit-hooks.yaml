- id: fracas-check
  name: fracas check
  description: Report every fault in the encounter files of a repository.
  # pre-commit puts unstaged changes aside, so what git tracks is what will be committed.
  entry: fracas check --tracked --allow-empty
  language: python
  # With no list, the hook would also run on every checkout and commit message.
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
  # A roster is part of each encounter that includes it, so a change to one file checks them all.
  pass_filenames: false
  # pre-commit would skip a commit that only deletes a file.
  always_run: true
