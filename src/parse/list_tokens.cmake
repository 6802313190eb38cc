# Writes parse.hpp and tokens.def in DIRECTORY from the header that Bison has just written, each only if it
# differs. Bison's own table of names has the aliases, and `rubynode tokens` wants the names in parse.y.

file(READ ${DIRECTORY}/fresh_parse.hpp header)
string(REGEX REPLACE "#line [^\n]*\n" "" header "${header}")
file(WRITE ${DIRECTORY}/fresh_parse.hpp "${header}")
configure_file(${DIRECTORY}/fresh_parse.hpp ${DIRECTORY}/parse.hpp COPYONLY)

string(REGEX MATCHALL "\n    [A-Za-z_0-9]+ = [0-9]+" tokens "${header}")
list(TRANSFORM tokens REPLACE "\n    ([A-Za-z_0-9]+) = .*" "TOKEN(\\1)\n")
string(JOIN "" rows ${tokens})
file(CONFIGURE OUTPUT ${DIRECTORY}/tokens.def CONTENT "${rows}")
