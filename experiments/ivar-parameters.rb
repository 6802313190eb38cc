class Point
  def initialize(@x, @y = 1)
    @sum = x + y
  end

  def move(@x) = self

  def name(@name)
  end

  def to_a = [@x, @y, @sum, @name]
end

point = Point.new(2)
point.name("p")
p point.move(5).to_a
__END__
[5, 1, 3, "p"]
