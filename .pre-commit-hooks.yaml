- id: fairsense
  name: FairSense bias audit
  description: Fails on biased wording in Markdown, HTML and plain text files.
  language: script
  entry: deploy/light/hook.sh analyze
  args: [--fail-on, medium]
  files: \.(md|markdown|mdx|html?|txt)$
  exclude: (^|/)(requirements|constraints|robots|CMakeLists)[^/]*\.txt$
  require_serial: true
