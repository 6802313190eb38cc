# The Ruby files in this checkout may use ++ and --.
syntax: ruby++
