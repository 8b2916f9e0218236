python_modules += {'extbuild/installers': files(
  '__init__.py',
  'index.py',
  'listed.py',
  'pip.py',
  'pip_install.py',
  'uv.py',
  'uv_install.py',
)}
