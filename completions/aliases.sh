# Bare commands for bash and zsh, so that `roll 2d6` works. Load this after the completion.

roll() { command fracas roll "$@"; }
sr() { command fracas sr "$@"; }
tnt() { command fracas tnt "$@"; }
tft() { command fracas tft "$@"; }
palladium() { command fracas palladium "$@"; }

if [ -n "${ZSH_VERSION-}" ]; then
    if whence compdef _fracas >/dev/null; then compdef _fracas roll sr tnt tft palladium; fi
elif declare -F _fracas >/dev/null; then
    complete -o default -F _fracas roll sr tnt tft palladium
fi
