#!/bin/sh
# Build gensim, which the tests use as an oracle and the benchmarks as a peer. It needs a C++ compiler.
# It has no wheel for Python 3.14, and its source comes with generated C files that only older Pythons can compile.
# Without those files, its build generates new ones.
set -eu

python=$1
"$python" -c "import gensim" 2>/dev/null && exit 0

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
"$python" -m pip download --quiet --no-deps --no-binary gensim --dest "$folder" gensim==4.4.0
tar -xzf "$folder"/gensim-*.tar.gz -C "$folder" --strip-components 1
find "$folder/gensim" \( -name '*.c' -o -name '*.cpp' \) -delete
# The Cython source of its edit distance is missing from the archive. Nothing here uses it.
sed -i.orig '/fastss/d' "$folder/setup.py"
sed -i.orig '/levenshtein/d' "$folder/gensim/similarities/__init__.py"
"$python" -m pip install --quiet --constraint constraints.txt "$folder"
