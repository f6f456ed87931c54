# shellcheck shell=bash
# Bash completion for ckit. Commands and options come from its help, so they are those that it has.

# The agents or hosts of the mission on the command line. Only plain names are offered, since the
# shell would act on others.
_ckit_names() {
    "$program" check "${operands[0]/#\~\//$HOME/}" --graph 2>/dev/null | sed -nE "$1" | sort -u
}

_ckit_candidates() {
    local agents='s/^ *[0-9]+ \[label="([[:alnum:]_.-]+)("|\\n).*/\1/p'
    local hosts='s/^ *[0-9]+ \[label=".*\\non ([[:alnum:]_.-]+)".*/\1/p'

    case $COMP_CWORD,$command,${#operands[@]},$pending,$word in
    1,*) "$program" --help | sed -nE 's/^ckit ([a-z]+).*/\1/p' && printf '%s\n' --help --version ;;
    *,--as,* | *,ask,1,,[!-]* | *,ask,1,, | *,do,1,,[!-]* | *,do,1,,) _ckit_names "$agents" ;;
    *,--host,*) _ckit_names "$hosts" ;;
    *,,-*) sed -nE 's/^  (-., )?(--[a-z]+).*/\2/p' <<<"$help" && echo --help ;;
    *,--trace,* | *,--plots,* | *,--output,* | *,-o,* | *,0,,* | *,view,*,,* | *,plan,1,,*) return 1 ;;
    esac
}

_ckit() {
    local program=${1/#\~\//$HOME/} word=$2 command=${COMP_WORDS[1]} operands=() pending='' each help
    local candidates

    ((COMP_CWORD == 1)) || help=$("$program" "$command" --help 2>/dev/null)
    for each in "${COMP_WORDS[@]:2:COMP_CWORD > 2 ? COMP_CWORD - 2 : 0}"; do
        if [[ $pending ]]; then
            [[ $each == = ]] || pending=
        elif [[ $each != -* ]]; then
            operands+=("$each")
        elif [[ $help == *" $each "[[:upper:]]* || $help == *" $each, "* ]]; then
            pending=$each # its value comes next
        fi
    done

    COMPREPLY=()
    if candidates=$(_ckit_candidates); then
        while read -r each; do
            [[ $each && $each == "$word"* ]] && COMPREPLY+=("$each")
        done <<<"$candidates"
    else
        compopt -o default # a file
    fi
    return 0
}

complete -F _ckit ckit
