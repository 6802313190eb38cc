settings = { verbose: false }
p settings[:verbose] ?? true
p settings[:width] ?? settings[:columns] ?? 80

queue = [1, 2]
p queue.shift ?? raise("not reached"), queue
__END__
false
80
1
[2]
