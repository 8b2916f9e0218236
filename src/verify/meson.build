sources += files(
  'contents.c',
  'device.c',
  'early_python.c',
  'files.c',
  'finding.c',
  'linking.c',
  'links.c',
  'loader.c',
  'trials.c',
)
