#!/usr/bin/env bash
# Every formatter and linter, on all code. The C, shell and Python tools come from conda-forge,
# pinned, because their verdicts change between versions.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=${XDG_CACHE_HOME:-$HOME/.cache}/logit-sieve/linters-1
[[ -x $tools/bin/ruff ]] ||
    micromamba create -y -q -p "$tools" -c conda-forge \
        clang-format=22.1.0 clang-tools=22.1.0 clang=22.1.0 shellcheck=0.11.0 ruff=0.16.9
PATH=$tools/bin:$PATH

files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

npx prettier --check --log-level warn .
npx eslint .
npx tsc -p .
node scripts/check-layers.js
generated=(':!*/generated/*')
files '*.c' '*.h' '*.cpp' "${generated[@]}" | xargs -0 clang-format --dry-run --Werror
files '*.c' ':!wasm' ':!bench/floor.c' "${generated[@]}" |
    xargs -0 -P 2 -I {} clang-tidy --quiet {} -- -std=c11 -DSIEVE_ASSERTS -Iinclude -Isrc
files '*.sh' .ci/run | xargs -0 shellcheck
ruff format --check .
ruff check .
