# frozen_string_literal: true

require_relative "patches/history"

module Lab
  # The arguments of `script/lab try`.
  class Options
    FORMATS = %w[text markdown json].freeze
    PATCH = /\A[^-].*\.(patch|diff)\z/m

    # `base` is a commit or nil. `rest` is for `compare`.
    attr_reader :patches, :base, :format, :rest

    def initialize(arguments)
      @patches = []
      @rest = []
      @format = "text"
      @optimize = false
      words = arguments.flat_map { |word| word.match(/\A(--base|--format)=(.*)/m)&.captures || word }
      take(words.shift, words) until words.empty?
    end

    def optimize? = @optimize

    private

    def take(word, words)
      case word
      when "--base" then @base = commit(value(word, words))
      when "--format" then @format = known_format(value(word, words))
      when "--optimize", "--optimise" then @optimize = true
      when "--exclude", "-e" then @rest.push(word, value(word, words))
      when "--" then words.map! { |path| path.sub(/\A-/, "./-") }
      else operand(word)
      end
    end

    def operand(word) = (PATCH.match?(word) ? @patches : @rest) << word

    def value(option, words) = words.shift || raise(Failure, "#{option} needs a value")

    def commit(name) = History.commit(name) || raise(Failure, "--base: Git knows no commit #{name}")

    def known_format(name)
      FORMATS.include?(name) ? name : raise(Failure, "--format is one of #{FORMATS.join(", ")}, not #{name}")
    end
  end
end
