def add(a, b) = a + b
def each_of(list, &) = list.map(&)

p(1 |> add(2) |> Math.sqrt |> Float())

[1, 2, 3]
  |> each_of { |n| n * n }
  # A comment may stand between the steps.
  |> each_of(&:to_s)
  |> p
p __LINE__
__END__
1.7320508075688772
["1", "4", "9"]
11
