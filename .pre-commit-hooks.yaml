- id: fairsense
  name: FairSense bias audit
  description: Fails on biased wording in Markdown, HTML and plain text files.
  # FairSense has its own environment, with large models, so the hook uses the installed command.
  language: system
  entry: fairsense analyze
  args: [--fail-on, medium]
  files: \.(md|markdown|mdx|html?|txt)$
  exclude: (^|/)(requirements|constraints|robots|CMakeLists)[^/]*\.txt$
  require_serial: true
