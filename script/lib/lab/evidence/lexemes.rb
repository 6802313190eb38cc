# frozen_string_literal: true

require_relative "../sources"

module Lab
  # The texts that lexer.l and defs/keywords spell out.
  module Lexemes
    Lexeme = Struct.new(:text, :place, :line)

    # A rule's pattern as far as it is quoted text and blanks, as in `"not"{space}+"in"`.
    RULE = /\A\s*(?:<[A-Z_,*]+>)?((?:"(?:[^"\\]|\\.)+"|\{(?:space|gap)\}[*+]?)+)/
    KEYWORD = /\A([\w?!]+),\s+\w+,/

    def self.all(sources) = read { |file| sources.numbered_lines(file) }

    def self.added(sources, baseline) = read { |file| sources.added_lines(file, baseline) }

    def self.read
      { "lexer.l" => RULE, "defs/keywords" => KEYWORD }.flat_map do |file, pattern|
        yield(file).filter_map do |number, line|
          text = line[pattern, 1].to_s
          text = unquoted(text) if pattern == RULE
          Lexeme.new(text, "#{file}:#{number}", line) unless text.empty?
        end
      end
    end

    def self.unquoted(pattern)
      parts = pattern.scan(/"((?:[^"\\]|\\.)+)"|\{\w+\}/)
      parts.map { |(quoted)| quoted&.gsub(/\\(.)/, '\1') || " " }.join.strip
    end
    private_class_method :read, :unquoted
  end
end
