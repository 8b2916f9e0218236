sources += files(
  'arrivals.c',
  'change.c',
  'listed.c',
  'matrix.c',
  'requirements.c',
  'take_over.c',
  'uv_environment.c',
)
