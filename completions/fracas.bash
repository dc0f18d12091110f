# Completion for fracas in bash. In ~/.bashrc:  eval "$(fracas completion bash)"

_fracas() {
    local kind word
    COMPREPLY=()
    {
        read -r kind
        while IFS= read -r word; do COMPREPLY+=("$word"); done
    } < <(command fracas _complete -- "${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null)

    if [[ $kind == files ]]; then
        # With no reply, bash completes and quotes file names itself.
        COMPREPLY=()
    elif [[ ${#COMPREPLY[@]} -eq 0 ]]; then
        compopt +o default 2>/dev/null
    elif [[ ${COMPREPLY[0]} == *= ]]; then
        compopt -o nospace 2>/dev/null
    fi
    return 0
}

complete -o default -F _fracas fracas
