# Prints what a completion script offers for a line: fish complete.fish SCRIPT LINE

source $argv[1]
complete --do-complete $argv[2] | cut -f 1
