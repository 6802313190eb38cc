# frozen_string_literal: true

class RubyNode
  module Live
    # What RubyVM::InstructionSequence tells about compiled code.
    module Bytecode
      # Places in the result of `to_a`.
      MISC = 4
      TYPE = 9
      LOCALS = 10
      PARAMETERS = 11
      CATCH_TABLE = 12
      BODY = 13

      class << self
        # Yields the bytecode of every body inside this one, at any depth.
        def each_inside(top)
          pending = [top]
          while (parent = pending.pop)
            parent.each_child do |child|
              yield child
              pending << child
            end
          end
        end

        # By the `place` of each body inside this one: the locals of those around it, innermost first.
        def surrounding_locals(top)
          found = {}
          pending = [[top, []]]
          while (parent, outer = pending.pop)
            tables = [parent.to_a[LOCALS], *outer]
            parent.each_child do |child|
              found[place(child)] ||= tables
              pending << [child, tables]
            end
          end
          found
        end

        # The first line and column, then the last.
        def location(iseq) = iseq.to_a[MISC][:code_location]

        # A method is known by its first byte and a block by its last: Ruby and the tree agree on those.
        def place(iseq)
          data = iseq.to_a
          begin_line, begin_column, end_line, end_column = data[MISC][:code_location]
          data[TYPE] == :method ? [:method, begin_line, begin_column] : [data[TYPE], end_line, end_column]
        end

        # Prism counts a byte order mark in the columns of the first line.
        def counts_byte_order_mark?(iseq) = iseq.to_a[MISC][:parser] == :prism

        # Nil if Ruby refuses the text. Its warnings were given when it was loaded.
        def compile(text, path, real_path)
          Native.keeping_coverage(path) { Live.quietly { ISeq.compile(text, path, real_path) } }
        rescue SyntaxError
          nil
        end
      end
    end
  end
end
