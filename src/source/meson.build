sources += files(
  'archive.c',
  'checksum.c',
  'git.c',
  'index.c',
  'locate.c',
  'outline.c',
  'repository.c',
  'target.c',
  'tree.c',
  'wheel_file.c',
)
