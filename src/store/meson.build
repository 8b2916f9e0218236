sources += files(
  'entry.c',
  'key.c',
  'manifest.c',
  'prune.c',
  'recorder.c',
  'steps.c',
  'team.c',
  'wheels.c',
)
