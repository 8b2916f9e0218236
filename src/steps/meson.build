sources += files(
  'depfile.c',
  'divide.c',
  'embed.c',
  'guess.c',
  'halves.c',
  'host.c',
  'listing.c',
  'object.c',
  'perform.c',
  'schedule.c',
  'stored.c',
)
