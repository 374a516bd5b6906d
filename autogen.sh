#!/bin/sh
# Generates ./configure in a fresh clone.
set -eu
cd "$(dirname "$0")"
autoreconf --install
