#!/bin/sh
# Install the Debian packages that the tests drive. Where that cannot be done, those tests skip and say why.
set -eu

packages="chromium fonts-dejavu-core mediawiki php-cli php-sqlite3"

command -v apt-get >/dev/null || exit 0
missing=$(for package in $packages; do
    dpkg-query --show --showformat='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || echo "$package"
done)
[ -n "$missing" ] || exit 0

if [ "$(id -u)" != 0 ]; then
    echo "Some tests will skip. To run them: sudo apt-get install --no-install-recommends" $missing
    exit 0
fi
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $missing >/dev/null
