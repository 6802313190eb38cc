# frozen_string_literal: true

# Makes random methods in which each assignment stores a number of its own, and each read is `see(SITE, x)`.
# They end, because `flip` turns false for good and every way back needs it to be true.
class Programs
  # `sites` maps a number to the line and column of its assignment or read. With `copies`, locals are also
  # assigned to each other, so a number no longer tells its assignment.
  Program = Struct.new(:text, :sites, :copies) do
    # Where the number that a read saw was assigned.
    def origin(seen) = sites[seen.delete('"').to_i]
  end
  Place = Struct.new(:depth, :locals, :jumps) do
    def deeper(jumps: self.jumps, locals: self.locals) = Place.new(depth + 1, locals, jumps)
    def with(*more) = deeper(jumps: jumps | more)
  end

  LOCALS = %w[a b c].freeze
  STATEMENTS = %i[assign assign assign read read read value value conditional modifier choice match loop_while
                  loop_true loop_body_first loop_for guarded guarded cleanup block multiple jump jump
                  call].freeze
  VALUES = %i[assign assign read read flip constant logical ternary safe_call assign_unless_set member
              sequence predicate rescue_modifier arguments named_group probe flip_flop once local].freeze

  def initialize(seed)
    @random = Random.new(seed)
  end

  def next_program
    @count = 0
    @copies = one_in?(4)
    @blocks = one_in?(2)
    place = Place.new(0, LOCALS, ["return"])
    text = "def run(#{signature(place)})\n#{body(place, 4)}\n#{LOCALS.map do |name|
                                                                 see(name)
                                                               end.join("\n")}\nend\n"
    Program.new(*without_marks(text), @copies)
  end

  private

  def pick(items) = items.sample(random: @random)
  def one_in?(count) = @random.rand(count).zero?

  # Gives the block a new number, and a mark to put where its site begins.
  def site = yield(@count += 1, "«#{@count}»")

  def without_marks(text)
    sites = {}
    lines = text.lines.each.with_index(1).map do |line, number|
      while (mark = line.match(/«(\d+)»/))
        sites[mark[1].to_i] = [number, mark.begin(0) + 1]
        line = mark.pre_match + mark.post_match
      end
      line
    end
    [lines.join, sites]
  end

  # The caller passes 0. The dead branch declares the other locals.
  def signature(place)
    first = place.deeper(locals: ["a"], jumps: [])
    site { |number, mark| "a, #{mark}b = (#{value(first)}; #{number}), _: (c = 0 if false)" }
  end

  def body(place, most = 2) = Array.new(@random.rand(1..most)) { statement(place.deeper) }.join("\n")
  def statement(place) = send(pick(place.depth > 4 ? %i[assign read jump call] : STATEMENTS), place)
  def value(place) = "(#{send(pick(place.depth > 5 ? %i[assign read flip] : VALUES), place.deeper)})"
  def test(place) = one_in?(2) ? "flip" : value(place)

  def see(name) = site { |number, mark| "see(#{number}, #{mark}#{name})" }
  def read(place) = see(pick(place.locals))
  def local(place) = pick(place.locals)
  def flip(_place) = "flip"
  def constant(_place) = pick(%w[nil false true 0 :k])

  def assign(place)
    return "#{local(place)} = #{value(place)}" if @copies && place.depth < 7 && one_in?(2)

    site { |number, mark| "#{mark}#{local(place)} = #{one_in?(4) ? "(boom; #{number})" : number}" }
  end

  def target(place) = site { |number, mark| ["#{mark}#{local(place)}", number] }
  def two_targets(place) = place.locals.sample(2, random: @random).map { target(place.deeper(locals: [_1])) }

  def assign_unless_set(place) = target(place).join(pick([" ||= ", " &&= "]))
  def logical(place) = "#{value(place)} #{pick(%w[&& || and or])} #{pick(["", "", "!"])}#{value(place)}"
  def ternary(place) = "#{test(place)} ? #{value(place)} : #{value(place)}"
  def safe_call(place) = "(#{pick(["flip ? self : nil", "nil"])})&.take(#{value(place)})"
  def sequence(place) = "#{statement(place)}\n#{value(place)}"
  def rescue_modifier(place) = "(boom; #{value(place)}) rescue #{value(place)}"
  def flip_flop(place) = "#{value(place)} if #{value(place)}#{pick(%w[.. ...])}#{value(place)}"
  def once(place) = "/\#{#{value(place.deeper(jumps: []))}; 1}/o"
  def predicate(place) = pattern(place).reverse.join(" in ")

  def member(place)
    pick(["{ 1 => flip }[#{value(place)}] #{pick(%w[||= &&=])} #{value(place)}",
          "(flip ? self : nil)&.slot #{pick(%w[= ||= &&=])} #{value(place)}"])
  end

  def arguments(place)
    parts = Array.new(3) { value(place) }
    format(pick(["take(%s, *[%s], k: %s)", "[%s, { %s => %s }]", "\"\#{%s} \#{%s}\" + %s.inspect",
                 "take(%s, %s, &(%s; nil))", "(%s; 'a') =~ /\#{%s; 1}\#{%s; 1}/"]), *parts)
  end

  def named_group(place) = site { |number, mark| "#{mark}/(?<#{local(place)}>\\d+)/ =~ '#{number}'" }

  def probe(place)
    inside = place.deeper(jumps: [])
    pick(["defined?(#{assign(inside)})", "defined?((#{assign(inside)}).itself)", "defined?(#{local(place)})",
          "defined?((#{assign(inside)}).take((#{read(inside)}).itself, (#{assign(inside)})))"])
  end

  def multiple(place)
    (first, one), (second, two), (third, three) = Array.new(3) { target(place) }
    pick(["#{first}, #{second} = #{one}, (boom; #{two})",
          "#{first}, (#{second}, *), #{third} = [#{one}, [#{two}], #{three}]",
          "#{first}, self.fragile, {}[#{read(place)}], #{second} = #{one}, 0, 0, #{two}",
          "#{first}, *, #{second} = [#{one}, #{two}]"])
  end

  # A pattern and a subject for it.
  def pattern(place)
    (first, one), (second, two) = two_targets(place)
    return [first, one] unless second

    pick([["[#{first}, true, #{second}]", "[#{one}, flip, #{two}]"],
          ["{ x: #{first}, y: Integer => #{second}, z: true | nil }", "{ x: #{one}, y: #{two}, z: flip }"],
          ["[*, [#{first}, true], *]", "[[#{one}, flip], [#{one}, flip]]"],
          ["[#{first}, ^([#{read(place)}, true][1]), [#{second}]]", "[#{one}, flip, flip ? [#{two}] : 0]"],
          [first, one]])
  end

  def match(place)
    shape, subject = pattern(place)
    return "#{subject} => #{shape}" if one_in?(4)

    guard = pick(["", " if #{test(place)}", " unless flip"])
    "case #{subject}\nin #{shape}#{guard}\n#{body(place)}\n#{"else\n#{body(place)}\n" unless one_in?(4)}end"
  end

  def conditional(place)
    "if #{test(place)}\n#{body(place)}\n#{"elsif #{test(place)}\n#{body(place)}\n" if one_in?(3)}" \
      "#{"else\n#{body(place)}\n" if one_in?(2)}end"
  end

  def modifier(place) = "#{value(place)} #{pick(%w[if unless])} #{test(place)}"

  def choice(place)
    "case #{pick(["", "flip"])}\nwhen #{test(place)}, #{pick(["", "*"])}#{value(place)}\n#{body(place)}\n" \
      "when flip\n#{body(place)}\n#{"else\n#{body(place)}\n" if one_in?(2)}end"
  end

  def loop_body(place) = body(place.with("break", "next", "redo"), 3)
  def loop_test(place) = pick(["while flip && #{value(place.with("break"))}", "until !flip", "while flip"])
  def loop_while(place) = "#{loop_test(place)}\n#{loop_body(place)}\nend"
  def loop_true(place) = "while true\nbreak unless flip\n#{loop_body(place)}\nend"
  def loop_body_first(place) = "begin\n#{loop_body(place)}\nend #{loop_test(place)}"

  def loop_for(place)
    name, number = target(place)
    "for #{name}#{pick(["", ", _"])} in [#{number}] * (flip ? 2 : 0)\n" \
      "#{loop_body(place.deeper(jumps: place.jumps - ["retry"]))}\nend"
  end

  def guarded(place)
    inside = place.deeper(jumps: place.jumps - ["retry"])
    "begin\n#{body(inside,
                   3)}\nboom\n#{"rescue (#{assign(inside)}; KeyError)\n#{body(inside)}\n" if one_in?(3)}" \
      "rescue #{pick(["", "IOError"])}\n#{body(place.with("retry"))}\n" \
      "#{"else\n#{body(inside)}\n" if one_in?(3)}#{"ensure\n#{body(inside)}\n" if one_in?(3)}end"
  end

  def cleanup(place)
    "begin\n#{body(place, 3)}\nensure\n#{body(place.deeper(jumps: place.jumps - ["retry"]))}\nend"
  end

  def block(place)
    return read(place) unless @blocks

    own = "d#{place.depth}"
    parameters, start = pick([["|#{own}|", ""], ["|_; #{own}, #{local(place)}|", ""],
                              ["", "#{own} = 0 if false\n"]])
    inside = place.deeper(locals: place.locals | [own], jumps: %w[break next redo return])
    "#{pick(%w[twice keep keep shield])} do #{parameters}\n#{start}#{body(inside, 3)}\nend"
  end

  def jump(place)
    word = pick(place.jumps + ["raise(IOError)"])
    %w[redo retry].include?(word) || !one_in?(4) ? "#{word} if flip" : word
  end

  def call(place)
    return pick(["eval('#{local(place)} = -1')", "reach(binding)"]) if one_in?(30)

    pick(@blocks ? %w[boom poke poke leap] : %w[boom boom leap])
  end
end
