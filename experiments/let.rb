total = 1
if total > 0
  let total = total + 10
  total *= 2
  p total
end
p total

[5].each do |n|
  let total = n
  let hidden = -> { total }
  p hidden.call
end
p total, defined?(hidden)
__END__
22
1
5
1
nil
