def sign(n)
  if n < 0
    "negative"
  elif n == 0 # a comment stays
    "zero"
  else
    "positive"
  end
end

p sign(0), sign(1)
p(if false then 1 elif true then 2 end)
p({ elif: :elif }.to_a)
__END__
"zero"
"positive"
2
[[:elif, :elif]]
