sources += files(
  'cost.c',
  'driver_stub.c',
  'edge.c',
  'includes.c',
  'ninja.c',
  'preflight.c',
  'secret_flags.c',
)
