def label(count : Integer, words : Array[String] = %w[item items]) : String
  "#{count} #{words[count == 1 ? 0 : 1]}"
end

def half(n : Integer | Float,
         limit : Integer?) : Numeric | nil = (n / 2 unless limit)

puts label(2)
p half(9, nil), __LINE__
__END__
2 items
4
9
