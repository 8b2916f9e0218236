sources += files(
  'depfile.c',
  'embed.c',
  'guess.c',
  'halves.c',
  'host.c',
  'listing.c',
  'perform.c',
  'schedule.c',
  'stored.c',
)
