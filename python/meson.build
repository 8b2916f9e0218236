# The program carries the package, and writes it to its home to run it.
data += files('run_script.py', 'sitecustomize.py')
python_modules = {}
subdir('extbuild')
subdir('extbuild/installers')
subdir('extbuild/project')
subdir('extbuild/scripts')
foreach folder, modules : python_modules
  data += modules
endforeach

if get_option('wheel')
  python = import('python').find_installation()
  python.install_sources('extbuild_take_over.pth')
  foreach folder, modules : python_modules
    python.install_sources(modules, subdir: folder)
  endforeach
endif
