sources += files(
  'causes.c',
  'history.c',
  'lean_settings.c',
  'options.c',
  'rules.c',
  'step_settings.c',
  'symbols.c',
  'symptoms.c',
)
