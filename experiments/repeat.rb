puts "hip" repeat 2

total = 1
repeat total + 9 do
  total *= 2
  break if total > 100
end
p total
__END__
hip
hip
128
