sources += files(
  'arrivals.c',
  'change.c',
  'listed.c',
  'matrix.c',
  'pip_command.c',
  'replacement.c',
  'requirements.c',
  'take_over.c',
  'uv_environment.c',
)
