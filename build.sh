#!/usr/bin/env bash
# ./build.sh                 the stage tables and the wasm, the type declarations and the native library
# ./build.sh wasm|types|native
# ./build.sh install PREFIX  the native library, its header and a pkg-config file
# SIEVE_PINNED=1 ignores any emcc on PATH: only the pinned one reproduces the committed bytes.
set -euo pipefail
caller=$PWD
cd "$(dirname "$0")"

emscripten=3.1.58
# Every C file under src/ is the library. No path there has a space.
# shellcheck disable=SC2207
sources=($(find src -name '*.c' | LC_ALL=C sort))
flags=(-std=c11 -ffp-contract=off -fno-math-errno -Iinclude -Wall -Wextra)
wasm_flags=(-DSIEVE_HOST_UNICODE -msimd128 -mbulk-memory -mnontrapping-fptoint
    --no-entry -sSTANDALONE_WASM -sWASM_BIGINT -sIMPORTED_MEMORY
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=128kb -sSTACK_SIZE=64kb -sMALLOC=none)
# Half the usual inlining takes 1 KB off the gzipped size, and vectorizing only the loops that ask for
# it 0.4. -Oz would take 0.5 more, but slow sums by a quarter.
for_size=(-Os -fno-vectorize -mllvm -inline-threshold=25 -mllvm -inlinehint-threshold=25
    "-sBINARYEN_EXTRA_PASSES=-Oz,--converge")

find_emcc() {
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/logit-sieve/emscripten-$emscripten
    if [[ -z ${SIEVE_PINNED:-} ]] && command -v emcc >/dev/null; then
        emcc=(emcc)
    elif command -v micromamba >/dev/null; then
        [[ -x $prefix/bin/emcc ]] ||
            micromamba create -y -q -p "$prefix" -c conda-forge "emscripten=$emscripten"
        emcc=(micromamba run -p "$prefix" emcc)
    else
        echo "build.sh: the wasm needs Emscripten. Put its emcc on PATH (https://emscripten.org)," \
            "or install micromamba and this script will fetch version $emscripten." >&2
        exit 1
    fi
}

build_wasm() {
    local exports source sampling=()
    for source in "${sources[@]}"; do
        [[ $source == src/grammar/* ]] || sampling+=("$source")
    done
    find_emcc
    mkdir -p build web/generated
    node scripts/generate-stages.js
    # The module exports the C functions that the JS calls.
    exports=$(grep -oh 'wasm\.sieve_[a-z_]*' web/*/*.js | sed 's/^wasm\./_/' | sort -u | paste -sd,)
    "${emcc[@]}" "${flags[@]}" "${wasm_flags[@]}" "${for_size[@]}" "${sampling[@]}" wasm/exports.c \
        -sEXPORTED_FUNCTIONS="$exports" -o build/sieve.wasm
    "${emcc[@]}" "${flags[@]}" "${wasm_flags[@]}" -O3 bench/floor.c -o build/floor.wasm
    install -m 644 build/floor.wasm bench/generated/
    node scripts/inline-wasm.js build/sieve.wasm wasm.js
    "${emcc[@]}" "${flags[@]}" "${wasm_flags[@]}" -Os wasm/abi.c -o build/abi.wasm
    node scripts/generate-abi.js build/abi.wasm
    build_grammar
}

# Grammars are a module of their own, which a program that only samples never loads.
build_grammar() {
    local exports
    exports=$(grep -oh '#c\.sieve_[a-z_]*' web/grammar/engine.js | sed 's/^#c\./_/' | sort -u | paste -sd,)
    # As one unit, so that functions are inlined across files.
    printf '#include "../%s"\n' "${sources[@]}" | grep src/grammar/ >build/grammar.c
    "${emcc[@]}" "${flags[@]}" "${wasm_flags[@]}" -O2 build/grammar.c \
        -sEXPORTED_FUNCTIONS="$exports,___heap_base" -o build/grammar.wasm
    node scripts/inline-wasm.js build/grammar.wasm grammar-wasm.js
}

build_types() {
    node scripts/setup.js
    rm -rf web/generated/types
    npx tsc -p web/tsconfig.json
}

build_native() {
    local source name
    rm -rf build/native
    mkdir -p build/native
    for source in "${sources[@]}"; do
        name=${source//\//-}
        # shellcheck disable=SC2086 # CFLAGS is a list of words
        "${CC:-cc}" "${flags[@]}" -fPIC -fvisibility=hidden ${CFLAGS:--O3} -c "$source" -o "build/native/${name%.c}.o"
    done
    "${AR:-ar}" rcs build/native/libsieve.a build/native/*.o
}

install_native() {
    local prefix=${1:?build.sh: install needs a prefix, such as /usr/local}
    [[ $prefix == /* ]] || prefix=$caller/$prefix
    build_native
    mkdir -p "$prefix/include" "$prefix/lib/pkgconfig"
    cp include/*.h "$prefix/include/"
    cp build/native/libsieve.a "$prefix/lib/"
    cat >"$prefix/lib/pkgconfig/sieve.pc" <<PC
prefix=${prefix// /\\ }

Name: sieve
Description: Exact, reproducible token sampling for language models
Version: $(sed -n 's/^  "version": "\(.*\)",$/\1/p' package.json)
Cflags: -I\${prefix}/include
Libs: -L\${prefix}/lib -lsieve -lm
PC
}

case ${1:-all} in
all)
    build_wasm
    build_types
    build_native
    ;;
wasm | types | native) "build_$1" ;;
install) install_native "${2:-}" ;;
*)
    echo "build.sh: unknown target '$1'; use wasm, types, native or install PREFIX" >&2
    exit 2
    ;;
esac
