# frozen_string_literal: true

# Compares the `*_loc` fields of Prism's nodes with the tokens of code objects. The two trees have different
# shapes, so a location is matched by its range, its role and the class of its owner.
class PrismLocations
  Location = Struct.new(:node, :field, :range)

  # The classes that may own the locations of a node, by the name of its type.
  OWNERS = {
    /^alias_/ => "Alias", /^alternation/ => "Alternative", /^and$/ => "And", /^or$/ => "Or",
    /^array$/ => "ArrayExpr", /^(array|find)_pattern/ => "ArrayPattern", /^assoc$/ => "Pair",
    /^assoc_splat/ => "DoubleSplat", /^(begin|ensure)$/ => "Begin While", /^block_argument/ => "BlockPass",
    /^block$/ => "Block While", /^block_parameters/ => "Block Lambda",
    /^no_keywords/ => "Parameter DoubleSplat NilLiteral", /parameter$/ => "Parameter",
    /^call$/ => "Call Replacement Not While", /^(call|index)_/ => "Call OpAssign", /^capture/ => "Capture",
    /^case$/ => "Case", /^case_match/ => "CaseMatch", /^class$/ => "ClassDef", /^def$/ => "MethodDef",
    /^constant_/ => "Constant Assign OpAssign", /^\w+_variable_\w*write/ => "Variable Assign OpAssign",
    /^defined/ => "Defined", /^else$/ => "If Case CaseMatch Begin While", /^embedded/ => "Interpolation",
    /^(flip_flop|range)$/ => "RangeExpr", /^hash$/ => "HashExpr", /^hash_pattern/ => "HashPattern",
    /^(if|unless)$/ => "If In", /^interpolated_/ => "Interpolated StringLiteral",
    /^match_(predicate|required)/ => "Match",
    /^(match_last_line|regular_expression)/ => "RegexpLiteral", /^module$/ => "ModuleDef",
    /^multi_/ => "Targets MultipleAssign Parameter", /^parentheses/ => "Brace", /^pinned/ => "Pin Brace",
    /^post_execution/ => "EndBlock", /^pre_execution/ => "BeginBlock", /^rescue_modifier/ => "RescueModifier",
    /^singleton_class/ => "SingletonClassDef", /^splat/ => "Splat Parameter", /^string/ => "StringLiteral",
    /^symbol/ => "SymbolLiteral", /^(while|until)$/ => "While", /^x_string/ => "ShellCommand"
  }.freeze

  # The role of a location, where that is not its own name. A key may begin with the type of the node.
  ROLES = {
    "call_operator" => :dot, "message" => :name, "binary_operator" => :operator, "equal" => :operator,
    "inheritance_operator" => :operator, "lparen" => :opening, "rparen" => :closing, "delimiter" => :dot,
    "value" => :content, "in" => :keyword, "then" => :then_keyword, "def operator" => :dot,
    "while closing" => :end_keyword, "until closing" => :end_keyword,
    "embedded_variable operator" => :opening,
    "block_parameters opening" => :parameters_opening, "block_parameters closing" => :parameters_closing,
    **%w[begin case class def for if module].to_h { ["#{_1}_keyword", :keyword] }
  }.freeze

  # The roles that a class has in place of Prism's, by the class of the owner.
  RENAMED = {
    "Not" => { name: :operator }, "In" => { keyword: :guard_keyword },
    "While" => { keyword: :opening, end_keyword: :closing }
  }.freeze

  # The fields that are never compared. No valid program gives an index a dot, and a clause's `end` is that
  # of its holder.
  NOT_COMPARED = [
    *%i[index_and_write_node index_operator_write_node index_or_write_node].product([:call_operator_loc]),
    *%i[else_node ensure_node].product([:end_keyword_loc])
  ].freeze

  def initialize(source)
    @source = source
    @objects = RubyNode::AST.parse(source, strict: true).find_nodes
    @ours = Hash.new { |tokens, range| tokens[range] = [] }
    @objects.each { |object| object.tokens.each { |role, range| @ours[range] << [object, role] } }
  end

  def locations
    @locations ||= [].tap do |found|
      pending = [[Prism.parse(@source).value, nil]]
      until pending.empty?
        node, parent = pending.pop
        found.concat(locations_of(node, parent))
        pending.concat(node.compact_child_nodes.map { [_1, node] })
      end
    end
  end

  def differences = missing + extra + shared

  private

  FIELDS = Hash.new { |all, klass| all[klass] = klass.fields.map(&:name).grep(/_loc\z/) }
  CLASSES = Hash.new do |all, type|
    name = type.name.delete_suffix("_node")
    names = OWNERS.find { |pattern, _| pattern.match?(name) }&.last || name.capitalize
    all[type] = names.split.map { RubyNode::AST.const_get(_1) }
  end
  ROLE_OF = Hash.new do |all, (type, field)|
    name = field.name.delete_suffix("_loc")
    all[[type, field]] = ROLES["#{type.name.delete_suffix("_node")} #{name}"] || ROLES[name] || name.to_sym
  end

  def locations_of(node, parent)
    FIELDS[node.class].filter_map do |field|
      place = node.public_send(field)
      next if !place || lacking?(node, field, parent)

      Location.new(node, field, place.start_offset...place.end_offset)
    end
  end

  # The locations that code objects lack on purpose.
  def lacking?(node, field, parent)
    case [node.type, field]
    # The text between interpolations has no range, and strings side by side are one literal.
    in [:string_node | :interpolated_string_node, _] then parent.type.start_with?("interpolated_")
    # The value of `{a:}` is not written. `a[k]` has no name; Prism's is the brackets with all that they hold.
    in [:call_node, :message_loc]
      parent.type == :implicit_node || (node.message.start_with?("[") && !node.call_operator_loc)
    # For `:""`, Prism points at the start of the file.
    in [:symbol_node, :value_loc] then node.unescaped.empty?
    # A clause repeats the `end` or `ensure` of what holds it, which is compared there.
    in [:else_node | :ensure_node, :end_keyword_loc] then true
    in [:begin_node, :end_keyword_loc] then !node.begin_keyword_loc
    in [:if_node, :end_keyword_loc] then node.if_keyword == "elsif"
    else false
    end
  end

  def missing
    locations.reject { found?(_1) }
             .map { "#{line_of(_1.range)}: #{_1.node.type} #{_1.field} #{text_of(_1.range)} is missing" }
  end

  def found?(location)
    role = ROLE_OF[[location.node.type, location.field]]
    @ours.fetch(location.range, []).any? do |object, ours|
      CLASSES[location.node.type].any? { object.is_a?(_1) } &&
        (ours == role || ours == RENAMED.dig(object.class.name.split("::").last, role))
    end
  end

  def extra
    theirs = locations.to_set(&:range)
    @ours.flat_map do |range, owners|
      next [] if theirs.include?(range)

      owners.reject { |object, role| only_ours?(object, role, range) }
            .map { |object, role| "#{line_of(range)}: #{object.class} #{role} #{text_of(range)} is extra" }
    end
  end

  # A word of `%W[]` may be one interpolation, so `content` can have the range of another's token.
  def shared
    @ours.select { |_, owners| owners.count { |_, role| role != :content } > 1 }
         .map { |range, _| "#{line_of(range)}: the token #{text_of(range)} has several owners" }
  end

  # Prism has no location for a token that is a whole node, nor for the content of a literal with parts.
  def only_ours?(object, role, range)
    case object
    when RubyNode::AST::Parameter
      range == object.range || (role == :name && object.parent.is_a?(object.class))
    when RubyNode::AST::Super then object.is_implicit
    when RubyNode::AST::Interpolated, RubyNode::AST::Literal then role == :content || range == object.range
    else range == object.range
    end
  end

  def line_of(range) = @source.byteslice(0, range.begin).b.count("\n") + 1
  def text_of(range) = @source.byteslice(range)[0, 40].inspect
end
