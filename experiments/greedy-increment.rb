i = 0
i++ while i < 3
p i
__END__
3
