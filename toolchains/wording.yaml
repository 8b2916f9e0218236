# How tools word the errors whose subject extbuild reasons about.

# How compilers say that they do not know a name or a header. @ stands for it.
unknown_name_forms:
  - 'identifier "@" is undefined'
  - 'has no member "@"'
  - 'has no member class "@"'
  - 'cannot open source file "@"'
  - "error: @ is not a template"
  - "error: @: No such file or directory"
  - "'@' was not declared in this scope"
  - "'@' has not been declared"
  - "'@' is not a member of"
  - "'@' in namespace '" # before the next, which takes the namespace of such a line
  - "'@' does not name a type"
  - "there are no arguments to '@' that depend"
  - "member named '@'"
  - "no type named '@'"
  - "no template named '@'"
  - "undeclared identifier '@'"
  - "unknown type name '@'"
  - "'@' file not found"
  - "error: '@' undeclared"
  - "Cannot open include file: '@'"
  - 'Cannot open include file: "@"'
  - "fatal error: @:No"
  - "'@': is not a member of"
  - "'@': undeclared identifier"
  - "'@': identifier not found"
  - '"@": identifier not found'

# Lines that have one of those forms, though the name is known.
other_meanings: ["*is undefined in device code*"]

# How they name the class or the namespace in which they looked for it.
class_forms: ['class "@" has no member', "'class @'", "'struct @'", "'const class @'", "'const struct @'"]
namespace_forms: ['namespace "@" has no member', "is not a member of '@'", "in namespace '@'", "' in '@'"]

# The errors that stop a compiler or CMake, whether or not a row knows them.
tool_errors: ["*[0-9]): error*", "*:[0-9]: error*", "*:[0-9][0-9]: error*", "*:[0-9][0-9][0-9]: error*",
              "*:[0-9][0-9][0-9][0-9]: error*", "*: fatal error*", "*: catastrophic error*", "*nvcc fatal*",
              "*CMake Error*"]

# Paths and lines that give away a library's version. A release is blamed only from its own side.
version_forms:
  "/cuda-@/bin/nvcc": CUDA
  "/lib/python@/site-packages/": Python
  "torch.__version__  = @": torch
  "PyTorch version: @": torch

# The same for a function whose parameters do not fit the call.
wrong_call_forms:
  - "no matching function for call to '@("
  - "no matching function for call to '@'"
  - 'no instance of overloaded function "@" matches'
  - "too few arguments to function '@'"
  - "too many arguments to function '@'"
  # g++ names the result's type too.
  - "arguments to function 'CUresult @("
  - "arguments to function 'cudaError_t @("
  - "arguments to function 'cublasStatus_t @("
  - "arguments to function 'cusparseStatus_t @("
  - "arguments to function 'cudnnStatus_t @("
  - "arguments to function 'ncclResult_t @("

undefined_symbol_forms: ["undefined symbol: @", "Symbol not found: _@"]
unknown_module_forms: ["No module named '@'"]

# What a pasted log may have in place of gcc's English. extbuild's own compiles always have English.
# Longer texts stand before the shorter ones that they hold.
translations:
  "：": ": "
  "无法打开包括文件": Cannot open include file
  "无法解析的外部符号": unresolved external symbol
  "找不到标识符": identifier not found
  "致命错误": fatal error
  "嚴重錯誤": fatal error
  "致命的エラー": fatal error
  "schwerwiegender Fehler": fatal error
  "erreur fatale": fatal error
  "error fatal": fatal error
  "фатальная ошибка": fatal error
  "错误:": "error:"
  "エラー:": "error:"
  " Fehler:": " error:"
  " erreur:": " error:"
  " ошибка:": " error:"
  "没有那个文件或目录": No such file or directory
  "沒有此一檔案或目錄": No such file or directory
  "そのようなファイルやディレクトリはありません": No such file or directory
  "그런 파일이나 디렉터리가 없습니다": No such file or directory
  "Datei oder Verzeichnis nicht gefunden": No such file or directory
  "Aucun fichier ou dossier de ce type": No such file or directory
  "Aucun fichier ou dossier de ce nom": No such file or directory
  "No existe el archivo o el directorio": No such file or directory
  "No existe el fichero o el directorio": No such file or directory
  "Arquivo ou diretório inexistente": No such file or directory
  "File o directory non esistente": No such file or directory
  "Нет такого файла или каталога": No such file or directory
  "在此作用域中尚未声明": " was not declared in this scope"
  "' 未声明": "' has not been declared"
  "找不到 -l": cannot find -l
  "»": "'"
  "«": "'"

# How pip and uv name what they build, so that `explain` can print a whole command.
target_forms:
  from_index: ["Collecting @", "Failed to build `@`", "Failed to download and build `@`"]
  from_place: ["Processing @", "Obtaining file://@", "Collecting @", " file://@`"]
  building: ["Building wheel for @", "Running setup.py install for @", "Failed building wheel for @",
             "Running setup.py develop for @", "Building editable for @"]
  failure: ["subprocess-exited-with-error", "Failed building wheel", "Command errored out", "Failed to build"]
