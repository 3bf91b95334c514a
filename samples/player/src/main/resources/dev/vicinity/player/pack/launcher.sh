#!/bin/sh
# Starts the game with the Java that comes with it. JAVA_OPTS adds options for that, such as -Xmx2g.

# The game lies beside the real script, not beside a link to it.
script=$0
while [ -L "$script" ]; do
  target=$(readlink -- "$script") || exit 1
  case $target in
    /*) script=$target ;;
    *) script=$(dirname -- "$script")/$target ;;
  esac
done
case $script in
  */*) folder=${script%/*}/ ;;
  *) folder=. ;;
esac
home=$(CDPATH='' cd -P -- "$folder" && pwd)

if [ ! -x "$home/runtime/bin/java" ]; then
  printf '%s\n' "There is no $home/runtime/bin/java that can be run. Unpack the whole zip, and leave this script in its folder." >&2
  exit 1
fi

# In any other locale, Java can neither read nor open a name with an accent.
case $(locale charmap 2>&1) in
  UTF-8) ;;
  *) export LC_ALL=C.UTF-8 ;;
esac

# The options are split at spaces, but a * in one stays as it is.
set -f
# shellcheck disable=SC2086
exec "$home/runtime/bin/java" @PLATFORM@ --enable-native-access=ALL-UNNAMED ${JAVA_OPTS-} "-Dvicinity.game=$home" \
  -cp "$home/lib/vicinity.jar" dev.vicinity.player.game.GameMain "$@"
