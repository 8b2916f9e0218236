sources += files(
  'contents.c',
  'device.c',
  'early_python.c',
  'editable_imports.c',
  'files.c',
  'finding.c',
  'imports.c',
  'linking.c',
  'links.c',
  'loader.c',
  'trials.c',
)
