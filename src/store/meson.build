sources += files(
  'entry.c',
  'held_paths.c',
  'key.c',
  'manifest.c',
  'prune.c',
  'recorder.c',
  'signature.c',
  'steps.c',
  'team.c',
  'wheels.c',
)
