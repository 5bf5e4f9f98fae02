# shellcheck shell=bash
# What the scripts share: the packages that each job needs, and how to get them.

export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
cores=$(getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$cores}

# need JOB... installs the missing Debian or Ubuntu packages for the jobs build, test, browser and lint.
need() {
    local job packages=()
    for job; do
        case $job in
        build) packages+=(build-essential cmake ninja-build pkg-config git ocl-icd-opencl-dev
            pocl-opencl-icd libjansson-dev libcsv-dev librandom123-dev gnuplot-nox
            fonts-dejavu-core libboost-dev libhwy-dev libips4o-dev) ;;
        test) packages+=(libcmocka-dev oclgrind python3-numpy python3-hypothesis python3-pytest
            python3-venv parallel clang clangd) ;;
        browser) packages+=(chromium) ;;
        lint) packages+=(clang-format clang-tidy shellcheck flake8 mypy) ;;
        esac
    done
    if [[ -n ${SORTLAB_NO_INSTALL:-} ]]; then
        return
    elif command -v apt-get >/dev/null; then
        install_missing "${packages[@]}"
    else
        echo "This needs your system's equivalents of these Debian packages: ${packages[*]}" >&2
    fi
}

is_installed() {
    # Every build of gnuplot will do, and they exclude one another.
    [[ $1 == gnuplot-nox ]] && command -v gnuplot >/dev/null && return
    [[ $1 == chromium ]] && command -v google-chrome >/dev/null && return
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

install_missing() {
    local package missing=() as_root=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Ask an administrator to run: apt-get install ${missing[*]}" >&2
            echo "Or set SORTLAB_NO_INSTALL=1 to go on with what is there." >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing: ${missing[*]}" >&2
    # One dead third-party source fails the update, but need not stop the install.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}
