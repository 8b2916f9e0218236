sources += files(
  'leading.c',
  'make.c',
  'options.c',
  'prefix.c',
  'splice.c',
)
