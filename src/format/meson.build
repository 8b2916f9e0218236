sources += files(
  'bitstream.c',
  'elf.c',
  'facts.c',
  'fatbin.c',
  'json.c',
  'log.c',
  'metadata.c',
  'node.c',
  'schema.c',
  'sha256.c',
  'yaml.c',
)
