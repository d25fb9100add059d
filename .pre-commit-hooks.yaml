- id: errdex-check
  name: errdex check
  description: Fails when generated files, code or docs have drifted from the error catalog.
  entry: errdex check --tracked
  language: python
  # pre-commit passes no deleted files, and a deleted output is drift too.
  always_run: true
  pass_filenames: false
