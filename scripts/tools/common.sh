# Sourced by the other scripts: moves to the top of the repository and defines how tools are installed.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
# An installed tool remembers its path, which must outlast a clone whose target/ is a link.
tools=$(mkdir -p target/tools && cd target/tools && pwd -P)

# Runs a command unless it has already succeeded for the present contents of a list of pins.
once() {
  local name=$1 pins=scripts/tools/$1.txt
  shift
  if ! cmp -s "$pins" "$tools/$name/.pins"; then
    echo "installing $pins under target/tools/$name" >&2
    rm -rf "${tools:?}/$name"
    "$@" "$tools/$name" "$pins" >&2
    cp "$pins" "$tools/$name/.pins"
  fi
}

from_conda() {
  command -v micromamba >/dev/null || { echo "install micromamba, which fetches kubectl, Helm, Go and others"; exit 2; }
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$1" --file "$2"
}

from_pypi() {
  python3 -m venv "$1"
  "$1/bin/pip" install --quiet --requirement "$2"
}

from_npm() {
  xargs npm install --silent --no-audit --no-fund --prefix "$1" <"$2"
}

# Unpacks packages of Debian 13, with lists of their own, so that the system's apt stays as it is.
from_debian() {
  local keyring=/usr/share/keyrings/debian-archive-keyring.gpg pinned deb
  local options=(-qq -o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$1/apt" -o "Dir::Cache=$1/apt")
  use_system_package debian-archive-keyring "$keyring"
  mapfile -t pinned <"$2"
  mkdir -p "$1/apt/partial"
  echo "deb [signed-by=$keyring] http://deb.debian.org/debian trixie main" >"$1/sources.list"
  apt-get "${options[@]}" update
  (cd "$1/apt" && apt-get "${options[@]}" download "${pinned[@]}")
  for deb in "$1"/apt/*.deb; do
    dpkg-deb --extract "$deb" "$1"
  done
  rm -r "$1/apt"
}

# Installs a package of Debian or Ubuntu, unless the file that it brings is there.
use_system_package() {
  local as_root=()
  [[ ! -e $2 ]] || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$1"
}

# Installs every tool that the tests and linters use, and puts them first on PATH.
use_tools() {
  once conda from_conda
  once python from_pypi
  once ansible-2.18 from_pypi
  once jinja from_pypi
  once node-newest from_conda
  once node-20 from_conda
  PATH=$tools/python/bin:$tools/node-newest/bin:$tools/conda/bin:$tools/npm/node_modules/.bin:$PATH
  once npm from_npm
  once typescript-7 from_npm
  export PATH CGO_ENABLED=0 GOTOOLCHAIN=local
}

# These take minutes to compile, so they go in Cargo's own folder and outlive `cargo clean`.
use_cargo_tool() {
  [[ $(cargo install --list) == *"$1 v$2:"* ]] || cargo install --locked --debug "$1@$2"
}

# The revision to compare with: where this branch left main, or else the commit before.
base_revision() {
  local base
  base=$(git merge-base HEAD origin/main 2>/dev/null) || base=$(git rev-parse HEAD)
  if [[ $base == "$(git rev-parse HEAD)" ]] && git diff --quiet HEAD; then
    base=$(git rev-parse HEAD~1)
  fi
  echo "$base"
}
