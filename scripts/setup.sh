# shellcheck shell=bash
# Installs what is missing and builds. The other scripts source this; all its messages go to standard error.
#
#   RETICLE_DEPS       system or conda. By default conda, if a client is installed.
#   RETICLE_BUILD_DIR  The build folder, relative to the checkout. By default build.
#   RETICLE_SANITIZE   Sanitizers, as -fsanitize takes them.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/reticle
conda_prefix=$cache/conda
build=${RETICLE_BUILD_DIR:-build}
[[ $build == /* ]] || build=$root/$build
more_options=() # For CMake. A script may set them before it calls prepare.

say() { printf 'reticle: %s\n' "$*" >&2; }
die() { say "$@"; exit 2; }
have() { command -v "$1" >/dev/null; }

# Calls a function with each of the words that follow, one on each core. Fails if any call did.
on_each_core() {
    local word running=0 status=0 jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
    for word in "${@:2}"; do
        if ((running < jobs)); then ((++running)); else wait -n || status=1; fi
        "$1" "$word" &
    done
    for (( ; running > 0; --running)); do wait -n || status=1; done
    return "$status"
}

# The distribution's packages

# Prints the packages of the given lists in scripts/ that are not installed.
missing_packages() {
    local wanted
    mapfile -t wanted < <(cd "$root/scripts" && grep -hvE '^(#|$)' "$@" | sort -u)
    comm -23 <(printf '%s\n' "${wanted[@]}") \
        <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null |
            sed -n 's/^installed //p' | sort -u)
}

apt_as_root() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@")
    if ((EUID == 0)); then "${command[@]}"; else sudo "${command[@]}"; fi
}

install_packages() {
    if ! have apt-get; then
        [[ -f $build/build.ninja ]] || say "there is no apt-get here; install what matches $* in $root/scripts"
        return
    fi
    local missing
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || have sudo || die "there is no sudo; as root, run: apt-get install ${missing[*]}"
    say "installing with apt-get$( ((EUID == 0)) || echo ', through sudo'): ${missing[*]}"
    # One unreachable repository fails the update, though the others may have all that is needed.
    apt_as_root update || true
    apt_as_root install -y --no-install-recommends "${missing[@]}" || die "cannot install ${missing[*]}"
}

# The current set of dependencies, from conda-forge

conda_client() {
    # Where the client is only a shell function, these variables lead to the program.
    local client
    for client in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
        type -P "$client" && return
    done
    return 1
}

conda_packages() { sed -n '/^dependencies:/,$ s/^ *- *//p' "$root/environment.yml"; }

conda_is_ready() {
    local name version
    while IFS='=' read -r name version; do
        compgen -G "$conda_prefix/conda-meta/$name-${version:-[0-9]*}[.-]*.json" >/dev/null || return
    done < <(conda_packages)
}

install_conda_packages() {
    conda_is_ready && return
    local client packages verb=create
    client=$(conda_client) || die "RETICLE_DEPS=conda needs micromamba, mamba or conda"
    mapfile -t packages < <(conda_packages)
    [[ ! -d $conda_prefix/conda-meta ]] || verb=install
    say "installing with ${client##*/} into $conda_prefix: ${packages[*]}"
    mkdir -p "$cache"
    "$client" "$verb" -y -q -p "$conda_prefix" --override-channels -c conda-forge "${packages[@]}"
}

default_dependencies() {
    if conda_client >/dev/null; then echo conda; else echo system; fi
}

# Sets $dependencies.
prepare_dependencies() {
    dependencies=${RETICLE_DEPS:-$(default_dependencies)}
    if [[ $dependencies == conda ]] && ! install_conda_packages; then
        [[ -z ${RETICLE_DEPS:-} ]] || die "cannot install the packages of environment.yml"
        say "that failed, so the distribution's packages are used; RETICLE_DEPS=system skips the attempt"
        dependencies=system
    fi
}

# npm's packages

# Takes folders with a package-lock.json. npm keeps its downloads, so only the first time needs a network.
install_node_packages() {
    # Other builds of Node.js bring their own npm, and Debian's would remove them.
    have npm || install_packages packages-node.txt
    have npm || die "this needs Node.js 18 or later, with npm"
    local folder
    for folder in "${@/#/$root/}"; do
        cmp -s "$folder/package-lock.json" "$folder/node_modules/installed.json" && continue
        say "installing with npm into $folder/node_modules"
        npm ci --prefix "$folder" --prefer-offline --ignore-scripts --no-audit --no-fund --include=dev ||
            die "cannot install the packages of $folder/package.json"
        cp "$folder/package-lock.json" "$folder/node_modules/installed.json"
    done
} </dev/null >&2

# Building

configure() {
    local options=(--preset "$dependencies" -S "$root" -B "$build" "-DRETICLE_SANITIZE=${RETICLE_SANITIZE:-}")
    options+=("${more_options[@]}")
    [[ $dependencies != conda ]] || options+=("-DRETICLE_CONDA_PREFIX=$conda_prefix")
    if have apt-get && [[ -n $(missing_packages packages-test.txt) ]]; then
        options+=(-DRETICLE_TESTS=OFF)
    fi
    if [[ -f $build/build.ninja && $(cat "$build/options" 2>/dev/null) == "${options[*]}" ]]; then
        return
    fi
    say "configuring $build with the $dependencies dependencies"
    rm -f "$build/options"
    # CMake's cache remembers where it found each library, so a change of set starts without it.
    cmake --fresh --log-level=WARNING "${options[@]}" || die "cannot configure; see CMake's message above"
    echo "${options[*]}" >"$build/options"
}

# Takes the lists of packages that are needed. The caller's standard input and output
# are left for the program.
prepare() {
    [[ ${RETICLE_DEPS:-system} =~ ^(system|conda)$ ]] || die "RETICLE_DEPS must be system or conda"
    mkdir -p "$build"
    {
        flock 9
        {
            install_packages "$@"
            prepare_dependencies
            configure
        } 9>&-
    } </dev/null >&2 9>"$build/lock"
}

build_targets() {
    flock -o "$build/lock" cmake --build "$build" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@" </dev/null |
        sed -uE '/Re-checking globbed directories|^ninja: no work to do/d' >&2 || die "the build failed"
}
