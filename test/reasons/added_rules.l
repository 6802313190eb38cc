<SPACED>"-"/{space}   { return code.prefix(tUMINUS, names::unary_minus); }
<CALLED>"["           { return code.open(tLBRACK, Opener::array); }
<OPERATOR>"~>"        { return code.token(tASSOC, EXPR_BEG); }
<OPERATOR>"^"         { return code.binary(lex.frame().in_condition ? '+' : '^', names::bit_xor); }
