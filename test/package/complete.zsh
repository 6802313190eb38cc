# Prints what a completion script offers for a line: zsh complete.zsh SCRIPT LINE
# Zsh completes only in its line editor, so the line is typed into a second Zsh, on a terminal.

export SCRIPT=$1
print -r '
  fpath=(${SCRIPT:h} $fpath)
  autoload -U compinit _rubynode && compinit -D -C -u
  compadd() {
    local -a found
    if ((${@[(I)-[OAD]]} == 0)); then builtin compadd -O found "$@"; print -rl -- $found >>offers; fi
    builtin compadd "$@"
  }
  complete-and-leave() { zle complete-word; exit }
  zle -N complete-and-leave
  bindkey "^T" complete-and-leave' >.zshrc
: >offers
zmodload zsh/zpty
zpty shell 'ZDOTDIR=$PWD timeout --foreground -s KILL 30 zsh -d -i'
zpty -w -n shell "$2"$'\C-t'
zpty -r shell >/dev/null
sort -u offers
