rows = { top: [1, 2, 3] }
p rows[:top]&[0]
p rows[:bottom]&[raise("not reached")]
p rows[:top]&[1, 2]&[-1]
p rows[:top] & [2]
__END__
1
nil
3
[2]
