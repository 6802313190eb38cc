[1, 2].each { |n| p n }
p "a", (1..2).to_a
__END__
1
2
"a"
[1, 2]
