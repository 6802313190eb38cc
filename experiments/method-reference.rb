p [1, 4, 9].map(&Math.:sqrt)
p [1, 2].map(&10.:+)
p "text".:class.call
__END__
[1.0, 2.0, 3.0]
[11, 12]
String
