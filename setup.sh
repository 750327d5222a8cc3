#!/usr/bin/env bash
# Takes a fresh Debian or Ubuntu machine to a working swsim. Every step may be repeated.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$root/build

# "a|b" is whichever of the two the distribution offers.
build_packages=(
  g++ cmake ninja-build pkg-config
  ocl-icd-opencl-dev opencl-clhpp-headers pocl-opencl-icd
  libnetcdf-dev libnetcdf-c++4-dev libcli11-dev libyaml-cpp-dev libmuparser-dev libfmt-dev librandom123-dev
  libboost-dev libhowardhinnant-date-dev libcsv-dev nlohmann-json3-dev libtbb-dev libeigen3-dev libgdal-dev
  libeccodes-dev libicu-dev
  libopenmpi-dev openmpi-bin libcairo2-dev libgif-dev fonts-dejavu-core
)
test_packages=('libcatch2-dev|catch2' gdal-bin cdo nco netcdf-bin libeccodes-tools)
optional_test_packages=(oclgrind libclblast-dev)
package_packages=(dpkg-dev file)

usage() {
  cat <<'TEXT'
usage: ./setup.sh run|test|build|package [CMAKE_OPTION]...

Installs the packages that are missing (through sudo when not root), builds build/swsim, and then:
  run      simulates Hurricane Ike into hurricane_ike.nc, in the current folder
  test     builds and runs the tests
  build    stops
  package  makes build/swsim_VERSION_ARCH.deb
TEXT
}

say() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf 'setup.sh: %s\n' "$*" >&2
  exit 1
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_get() { as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@"; }

is_installed() {
  local name
  for name in ${1//|/ }; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed* ]] && return
  done
  return 1
}

first_offered() {
  local name
  for name in ${1//|/ }; do
    [[ $(LC_ALL=C apt-cache policy "$name") == *'Candidate: '[0-9]* ]] && break
  done
  echo "$name"
}

install_missing() {
  if ! command -v apt-get >/dev/null; then
    say "This is not Debian or Ubuntu, so nothing is installed. docs/guide/installing.md lists what the build needs."
    return
  fi
  local wanted missing=() names=()
  for wanted in "$@"; do
    is_installed "$wanted" || missing+=("$wanted")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    fail "there is no sudo here. Have an administrator install: ${missing[*]}"
  fi
  say "Installing ${missing[*]}"
  apt_get update || say "Some package lists could not be updated; trying those at hand."
  for wanted in "${missing[@]}"; do
    names+=("$(first_offered "$wanted")")
  done
  apt_get install -y --no-install-recommends "${names[@]}"
}

# Not every release offers these, and the tests can do without them.
install_optional() {
  command -v apt-get >/dev/null || return 0
  local name
  for name in "$@"; do
    (install_missing "$name") || say "Going on without $name, which is optional."
  done
}

# One compiler a core, but no more than the memory holds.
job_count() {
  local cores gigabytes
  cores=$(nproc)
  gigabytes=$(awk '/^MemAvailable:/ { print int($2 / 1048576) }' /proc/meminfo)
  echo $((cores <= gigabytes / 2 ? cores : gigabytes < 2 ? 1 : gigabytes / 2))
}

compile() {
  local cache=$build/CMakeCache.txt generator=()
  # CMake refuses a cache that was made before the checkout moved.
  if [[ -f $cache ]] && ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$cache"; then
    rm -rf "$cache" "$build/CMakeFiles"
  fi
  if [[ ! -f $cache ]] && command -v ninja >/dev/null; then
    generator=(-G Ninja)
  fi
  say "Building"
  cmake -S "$root" -B "$build" "${generator[@]}" -DCMAKE_UNITY_BUILD=ON -DSWSIM_WERROR=OFF "$@"
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(job_count)}"
}

run_ike() {
  # --resume starts a new run, carries on a broken one, and leaves a finished one alone.
  "$build/swsim" "$root/configs/hurricane_ike.yaml" -o hurricane_ike.nc --resume
  "$build/swsim" plot hurricane_ike.nc --var eta1_max --region -97.5,-88.5,27,31 -o hurricane_ike.png
}

main() {
  local action=${1:-}
  shift || true
  case $action in
    run | build)
      install_missing "${build_packages[@]}"
      compile -DSWSIM_TESTS=OFF "$@"
      say "The program is $build/swsim"
      [[ $action == build ]] || run_ike
      ;;
    test)
      install_missing "${build_packages[@]}" "${test_packages[@]}"
      install_optional "${optional_test_packages[@]}"
      compile -DSWSIM_TESTS=ON "$@"
      ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$(job_count)"
      ;;
    package)
      install_missing "${build_packages[@]}" "${package_packages[@]}"
      compile -DSWSIM_TESTS=OFF "$@"
      cpack --config "$build/CPackConfig.cmake" -B "$build"
      ;;
    -h | --help) usage ;;
    *)
      usage >&2
      exit 2
      ;;
  esac
}

# .ci/run reads this file for its functions.
if [[ ${BASH_SOURCE[0]} == "$0" ]]; then
  main "$@"
fi
