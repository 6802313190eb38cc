vowels = %w[a e i o u]
p "b" not in vowels
p 1 + 1 not in [2, 3]
puts "unknown" if 7 not in (1..5) and vowels.first not in "xyz"
__END__
true
false
unknown
