sources += files(
  'arrivals.c',
  'listed.c',
  'matrix.c',
  'requirements.c',
  'take_over.c',
)
