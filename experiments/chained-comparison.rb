def middle
  puts "computed"
  5
end

p 1 < middle < 10
p 1 < 2 <= 2 < 1
p 3 < 2 < raise("not reached")
p 1 < 2 < 3 && 3 > 2 > 1
p((1 < 2 < 3 and 4))
__END__
computed
true
false
false
true
4
