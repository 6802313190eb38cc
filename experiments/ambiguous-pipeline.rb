double = ->(n) { n * 2 }
p(1 + 2 |> double)
__END__
6
