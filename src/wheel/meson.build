sources += files(
  'bystanders.c',
  'direct_url.c',
  'editable.c',
  'guardian.c',
  'install.c',
  'installed.c',
  'journal.c',
  'listing.c',
  'rollback.c',
  'stage.c',
  'transaction.c',
  'watch_uv.c',
)
