sources += files(
  'effects.c',
  'head.c',
  'lean.c',
  'markers.c',
  'outline.c',
  'reach.c',
  'runtime.c',
  'signatures.c',
  'tokens.c',
  'uses.c',
)
