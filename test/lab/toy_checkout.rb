# frozen_string_literal: true

require "support/command"

# A small checkout with the lab in it, for tests that need no compiler.
module ToyCheckout
  include Command

  ROOT = File.expand_path("../..", __dir__)

  GRAMMAR = <<~'YACC'
    %expect 0
    %token END_OF_INPUT 0 "end of input"
    %token tIDENTIFIER "name" keyword_if "'if'" keyword_then "'then'" keyword_else "'else'"
    %left '+'
    %%
    stmt
      : arg
      | keyword_if arg keyword_then stmt
      ;
    arg
      : tIDENTIFIER
      | arg '+' arg
      ;
  YACC
  LEXER = %(%%\n"+" { return '+'; }\n"<>" { return tDIFFERS; }\n)
  FILES = { "parse.y" => GRAMMAR, "lexer.l" => LEXER, "CMakeLists.txt" => "project(toy NONE)\n",
            "defs/keywords" => "", "src/a.cpp" => "", "include/a.hpp" => "",
            ".gitignore" => "/build/\n" }.freeze

  def git(*arguments)
    output, status = Open3.capture2e("git", "-c", "user.name=Test", "-c", "user.email=test@example.org",
                                     *arguments)
    assert_predicate status, :success?, output
    output
  end

  def in_checkout
    in_folder(FILES.transform_keys { "my café/#{_1}" }) do
      Dir.chdir("my café") do
        FileUtils.cp_r("#{ROOT}/script", ".")
        [%w[init], %w[add .], %w[commit -m Start]].each { git(*_1) }
        yield
      end
    end
  end

  def lab(*arguments)
    output, status = Open3.capture2e({ "LC_ALL" => "C" }, "script/lab", *arguments)
    [output.force_encoding(Encoding::UTF_8), status.exitstatus]
  end

  def edit(file, from, to) = File.write(file, File.read(file).sub(from) { to.sub("&", from) })

  def commit(files)
    files.each do |name, text|
      FileUtils.mkdir_p(File.dirname(name))
      File.write(name, text)
    end
    [%w[add .], %w[commit -m Change]].each { git(*_1) }
  end
end
