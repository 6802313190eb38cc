words = %w[one three]
shouted = words.map &.upcase
p shouted

item = "*"
p words.map(&.upcase.center(7, item))
p [words, []].map(&.first&.size)
p [words].map(&.map(&.size))
__END__
["ONE", "THREE"]
["**ONE**", "*THREE*"]
[3, nil]
[[3, 5]]
