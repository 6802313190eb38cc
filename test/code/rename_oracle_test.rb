# frozen_string_literal: true

require "ruby/helper"

# Ruby is the judge: a rename that is not refused leaves the bytecode as it was, but for the names of locals.
# RUBYNODE_FILES sets how many files of Ruby's library are tried.
class RenameOracleTest < GemTest
  include RubyNode::AST

  BYTECODE = RubyNode.const_get(:Live)::Bytecode
  FILES = Dir["#{RbConfig::CONFIG["rubylibdir"]}/**/*.rb"]
          .sample(Integer(ENV.fetch("RUBYNODE_FILES", 15)), random: Random.new(1))

  def essence(data)
    return data unless data.is_a?(Array)
    return data.map { essence(_1) } unless data.first.is_a?(String) && data.first.start_with?("YARV")

    locals, parameters, handlers, body = data[BYTECODE::LOCALS..]
    essence([locals.size, parameters, handlers, body.grep(Array)])
  end

  def compiled(text) = essence(BYTECODE.compile(text, "a.rb", "a.rb").to_a)

  # Most new names are the method's own, since those can clash.
  def rename_all(definition, random)
    names = [*definition.defined_names(:local), *definition.used_names(:method).grep(/\A[a-z]\w*\z/)]
    definition.find_nodes(Variable) { _1.basename.match?(/\A\w/) }.count do |variable|
      new_name = names.empty? || random.rand(4).zero? ? definition.fresh_name : names.sample(random:)
      new_name != variable.basename && variable.rename_local(variable.basename, new_name)
    rescue ArgumentError
      false
    end
  end

  def methods_in(path)
    RubyNode::AST.parse(File.read(path, encoding: "UTF-8"), strict: true).find_nodes(MethodDef).map(&:copy)
  end

  def test_renames_keep_the_bytecode
    random = Random.new(1)
    renames = FILES.flat_map { methods_in(_1) }.sum do |definition|
      before = definition.to_ruby
      count = rename_all(definition, random)
      assert_equal compiled(before), compiled(definition.to_ruby), "#{before}\n#{definition}"
      count
    end
    assert_operator renames, :>, 100
  end
end
