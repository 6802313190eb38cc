p true ^^ nil
p 1 ^^ 2
p 1 > 2 ^^ 3 > 2
__END__
true
false
true
