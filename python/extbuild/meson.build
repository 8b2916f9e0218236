python_modules += {'extbuild': files(
  '__init__.py',
  'backend.py',
  'hooks.py',
  'installed.py',
  'journal.py',
  'metadata.py',
  'packaging.py',
  'take_over.py',
  'target.py',
)}
