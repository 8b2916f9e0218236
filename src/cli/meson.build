sources += files(
  'build.c',
  'cache.c',
  'console.c',
  'doctor.c',
  'internal.c',
  'options.c',
  'pips_options.c',
  'report.c',
  'run.c',
  'toolchain.c',
)
