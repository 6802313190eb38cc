xs = [1, 2, 3]
p [x * 2 for x in xs if x.odd?]
p defined?(x)

x = "outer"
p [[x * y for y in 1..2] for x in xs], x

ages = { ann: 30, bob: 12 }
p ["#{name} is #{age}"
   for name, age in ages
   if age > 18]
__END__
[2, 6]
nil
[[1, 2], [2, 4], [3, 6]]
"outer"
["ann is 30"]
