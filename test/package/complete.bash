# shellcheck shell=bash
# Prints what a completion script offers for a line: bash complete.bash SCRIPT LINE

# shellcheck source=/dev/null
source "$1"
read -ra COMP_WORDS <<<"$2"
[[ $2 != *' ' ]] || COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
read -r _ _ default _ completer _ < <(complete -p rubynode)
"$completer" rubynode "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
if ((${#COMPREPLY[@]} > 0)); then
  printf '%s\n' "${COMPREPLY[@]}"
else
  compgen -o "$default" -- "${COMP_WORDS[-1]}"
fi
