AllCops:
  TargetRubyVersion: 3.1
  NewCops: enable
  SuggestExtensions: false
  Exclude:
    - build*/**/*
    # Each is written in its experiment's language.
    - experiments/*.rb

# A gem that nobody has published has no account to protect.
Gemspec/RequireMFA:
  Enabled: false

Layout/LineLength:
  Max: 110

Style/StringLiterals:
  EnforcedStyle: double_quotes

Style/StringLiteralsInInterpolation:
  EnforcedStyle: double_quotes

# The tests hold Ruby source in strings, and read printed trees back with `eval`.
Lint/InterpolationCheck:
  Exclude:
    - test/**/*

Security/Eval:
  Exclude:
    - test/**/*

Style/Documentation:
  Exclude:
    - test/**/*

# A test is as long as its table of cases.
Metrics:
  Exclude:
    - test/**/*
