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

        # The locals of the bodies around `target`; nil if it is not inside `iseq`.
        def locals_around(target, iseq)
          iseq.each_child do |child|
            inner = child.equal?(target) ? [] : locals_around(target, child)
            return inner + iseq.to_a[LOCALS] if inner
          end
          nil
        end

        # A method is known by its first byte and a block by its last: Ruby and the tree agree on those.
        def place(iseq)
          data = iseq.to_a
          begin_line, begin_column, end_line, end_column = data[MISC][:code_location]
          data[TYPE] == :method ? [:method, begin_line, begin_column] : [:block, end_line, end_column]
        end

        # Prism counts a byte order mark in the columns of the first line.
        def counts_byte_order_mark?(iseq) = iseq.to_a[MISC][:parser] == :prism

        # Nil if Ruby refuses the text. Its warnings were given when it was loaded.
        def compile(text, path, real_path)
          verbose = $VERBOSE
          $VERBOSE = nil
          ISeq.compile(text, path, real_path)
        rescue SyntaxError
          nil
        ensure
          $VERBOSE = verbose
        end
      end
    end
  end
end
