# Completion of cellmate's command line in bash. Written by `cellmate completion`, version @VERSION@.

_cellmate_words() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$1" -- "$word")
}

_cellmate_paths() {
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "$word")
}

# _cellmate_shipped Games|Boards
_cellmate_shipped() {
    _cellmate_words "$("${COMP_WORDS[0]}" list 2>/dev/null |
        sed -n "/^$1:/,/^\$/s/^  \([^ ]*\).*/\1/p")"
    _cellmate_paths -f -X '!*.ini'
    _cellmate_paths -d
}

_cellmate() {
@COMMANDS@

    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local command=${COMP_WORDS[1]}
    COMPREPLY=()

    # Bash splits --hash=none into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    if ((COMP_CWORD == 1)); then
        _cellmate_words "${!operands[*]} --help --version"
    elif [[ $before == -* && -n ${values[$before]-} ]]; then
        case "$before ${values[$before]}" in
        --board*) _cellmate_shipped Boards ;;
        --without*) _cellmate_words "$parts" ;;
        --on*)
            _cellmate_words 'verilator icarus netlist model'
            [[ $word != /* ]] || _cellmate_paths -f
            ;;
        *DIR) _cellmate_paths -d ;;
        *FILE*) _cellmate_paths -f ;;
        *'|'*) _cellmate_words "$(tr '|' '\n' <<<"${values[$before]}" | grep -v '[A-Z]')" ;;
        esac
    elif [[ -n $command && $word == -* ]]; then
        _cellmate_words "${options[$command]-}"
    elif [[ -n $command ]]; then
        case ${operands[$command]-} in
        *GAME*) _cellmate_shipped Games ;;
        *DIR*) _cellmate_paths -d ;;
        *FILE*) _cellmate_paths -f ;;
        esac
    fi
}

complete -F _cellmate cellmate
