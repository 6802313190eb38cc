# frozen_string_literal: true

# Reads the tables in defs/ that have a row on each line.
module Tables
  # Each row as the name of its macro and then its arguments, with strings as their values.
  def self.rows(name)
    File.read(File.expand_path("../../defs/#{name}",
                               __dir__)).scan(/^([A-Z]+)\((.*)\)$/).map do |macro, arguments|
      [macro, *arguments.scan(/"(?:\\.|[^"])*"|\w+/).map { _1.start_with?('"') ? _1.undump : _1 }]
    end
  end
end
